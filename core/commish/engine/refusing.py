"""The part of the context that refuses."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from attrs import evolve

from commish.engine.chance import NeedsAnswer
from commish.engine.execution import Execution
from commish.errors import Objection, Refused


class Refusing:
    _run: Execution

    def refuse(self, code: str, message: str, fix: str = "", where: str = "") -> NoReturn:
        """Stop here. Nothing that the action did will have happened."""
        raise Refused([Objection(code, message, self._run.plugin, place=where, fix=fix)])

    def require(self, objections: Iterable[Objection], where: str = "") -> None:
        """Refuse if there are any objections: at once, or at the end of `gathering`."""
        if not objections:
            return
        found = [evolve(o.at(where), plugin=o.plugin or self._run.plugin) for o in objections]
        if self._run.gathered is not None:
            self._run.gathered += found
        elif found:
            raise Refused(found)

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
        except NeedsAnswer:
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
