"""`hookspec` and `hookimpl`: pluggy's markers, with what Commish needs to know besides."""

import inspect
from collections.abc import Callable, Iterable
from typing import (
    Any,
    Concatenate,
    Literal,
    ParamSpec,
    Protocol,
    TypeAlias,
    TypeVar,
    get_args,
    overload,
)

import pluggy

from commish.model.lines import Lines

P = ParamSpec("P")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
F = TypeVar("F", bound=Callable[..., object])

Combine = Literal["collected", "summed", "objections", "last wins", "told"]
Some: TypeAlias = T | Iterable[T] | None

_spec = pluggy.HookspecMarker("commish")
_impl = pluggy.HookimplMarker("commish")


class Spec(Protocol[P, T_co]):
    """A spec as a type checker sees it: what `view.call` takes for it, and gives."""

    __name__: str

    def __call__(self, first: Any, /, *args: P.args, **kwargs: P.kwargs) -> T_co: ...


class _Collects(Protocol):
    """Text and dicts can be iterated too, so a type checker has to be told that each is one answer."""

    @overload
    def __call__(self, spec: Callable[Concatenate[Any, P], Some[str]], /) -> Spec[P, list[str]]: ...
    @overload
    def __call__(
        self, spec: Callable[Concatenate[Any, P], Some[dict[str, T]]], /
    ) -> Spec[P, list[dict[str, T]]]: ...
    @overload
    def __call__(self, spec: Callable[Concatenate[Any, P], Some[T]], /) -> Spec[P, list[T]]: ...


@overload
def hookspec(
    *, combine: Literal["collected", "objections"], simulation: bool = False
) -> _Collects: ...
@overload
def hookspec(
    *, combine: Literal["summed"], simulation: bool = False
) -> Callable[[Callable[Concatenate[Any, Lines, P], object]], Spec[P, Lines]]: ...
@overload
def hookspec(
    *, combine: Literal["last wins", "told"], simulation: bool = False
) -> Callable[[Callable[Concatenate[Any, P], T]], Spec[P, T]]: ...
@overload
def hookspec(function: F, **options: Any) -> F: ...
@overload
def hookspec(
    *, firstresult: bool = False, warn_on_impl: Warning | None = None
) -> Callable[[F], F]: ...
def hookspec(
    function: Any = None,
    *,
    combine: Combine | None = None,
    simulation: bool = False,
    **options: Any,
) -> Any:
    """Declare a hook, and how its answers combine. `simulation` is for one that stand-ins answer."""
    if combine not in (None, *get_args(Combine)):
        raise ValueError(f"answers combine in one of these ways: {', '.join(get_args(Combine))}")

    def mark(function: Any) -> Any:
        function.combine, function.simulation = combine, simulation
        return _spec(function, **options)

    return mark if function is None else mark(function)


@overload
def hookimpl(function: F, **options: Any) -> F: ...
@overload
def hookimpl(*, codes: Iterable[str] = (), **options: Any) -> Callable[[F], F]: ...
def hookimpl(function: Any = None, *, codes: Iterable[str] = (), **options: Any) -> Any:
    """Implement a hook. `codes` are those of its lines or objections, for `rules hooks` to list."""

    def mark(function: Any) -> Any:
        _check_not_repeated(inspect.unwrap(function))
        if codes:
            function.codes = (codes,) if isinstance(codes, str) else tuple(codes)
        return _impl(function, **options)

    return mark if function is None else mark(function)


def _check_not_repeated(function: Any) -> None:
    """Python keeps only the last of two functions with one name, as when two rules are pasted together."""
    earlier: Any = getattr(function, "__globals__", {}).get(getattr(function, "__qualname__", ""))
    if hasattr(earlier, "commish_impl"):
        first, name = inspect.unwrap(earlier), function.__name__
        moved = first.__code__.co_firstlineno != function.__code__.co_firstlineno  # not a reload
        if moved and first.__module__ == function.__module__:
            fix = f'Join them, or rename one and mark it @hookimpl(specname="{name}")'
            raise ValueError(f"{name} is written twice, and only the last would run. {fix}")
