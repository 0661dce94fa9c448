"""The part of the context that refuses, unless the commissioner overrules it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from attrs import evolve

from commish.engine.chance import NeedsAnswer
from commish.engine.execution import Execution
from commish.errors import MOST_REASONS, Objection, Refused

# These, and any code that begins "unknown_", are for what cannot be meant.
_MEANINGLESS = {"bad_value", "bad_request", "bad_teams", "bad_table", "missing_key", "plugin_error"}


class _Enough(BaseException):
    """So much is wrong that looking for more would only waste time."""


class Refusing:
    _run: Execution

    def refuse(  # type: ignore[misc]
        self, code: str, message: str, fix: str = "", where: str = "", *, waivable: bool = True
    ) -> NoReturn:
        """Stop here. Nothing that the action did will have happened.

        If the commissioner waives the code, the rule goes on from the next line. Pass
        `waivable=False` where that would make no sense.
        """
        objection = Objection(code, message, fix=fix, waivable=None if waivable else False)
        if standing := self._standing([objection], where):
            raise Refused(standing)

    def require(self, objections: Iterable[Objection], where: str = "") -> None:
        """Refuse if there are any objections: at once, or at the end of `gathering`."""
        if not objections:
            return
        found = self._standing(objections, where)
        if self._run.gathered is not None:
            self._run.gathered += found
            if len(self._run.gathered) > MOST_REASONS:
                raise _Enough
        elif found:
            raise Refused(found)

    def _standing(self, objections: Iterable[Objection], where: str) -> list[Objection]:
        found = [evolve(o.at(where), plugin=o.plugin or self._run.plugin) for o in objections]
        for one in found:
            if one.waivable is None:
                one.waivable = one.code not in _MEANINGLESS and not one.code.startswith("unknown_")
        return [one for one in found if not (one.waivable and self._run.overrule(one))]

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Carry on past objections, so that the refusal can list them all."""
        if self._run.gathered is not None:
            yield
            return
        found = self._run.gathered = []
        try:
            yield
        except Refused as refused:
            found += refused.reasons
        except (NeedsAnswer, _Enough):
            if not found:
                raise
        finally:
            self._run.gathered = None
        if found:
            raise Refused(found)

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Within `gathering`, note a refusal and go on after this block."""
        try:
            yield
        except Refused as refused:
            self.require(refused.reasons)


@contextmanager
def stopping(run: Execution) -> Iterator[None]:
    """Within `gathering`, let a block gather afresh, and so go no further if it meets an objection."""
    outer, run.gathered = run.gathered, None
    try:
        yield
    finally:
        run.gathered = outer
