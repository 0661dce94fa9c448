"""The one object that a script gets back, from `--json` or over HTTP."""

from typing import Any

from commish.display.pages import Page
from commish.display.suggestions import Suggestion
from commish.engine.outcome import Outcome
from commish.errors import Refused


def reply(result: Outcome | Page | Refused, dry_run: bool = False) -> dict[str, Any]:
    if isinstance(result, Page):
        return {"status": "done", "data": result.data}
    if isinstance(result, Refused):
        flags = " ".join(f"--waive {one}" for one in result.waivable)
        overrule = {"overrule": f"{flags} --why TEXT"} if flags else {}
        return {"status": "refused", "reasons": result.reasons, **overrule}
    asking = next((job for job in result.waiting if job.question), None)
    said: dict[str, Any] = {"status": "waiting" if asking else "done"}
    if asking:
        said |= {"id": asking.id, "question": asking.question}
    if result.entry is not None or not asking:
        said |= {"entry": result.entry, "data": result.data}
    story = result.story + (asking.story if asking else [])
    said |= {"story": [told.text for told in story], "next": result.next}
    said["suggestions"] = [one.plain() for one in result.next if isinstance(one, Suggestion)]
    return said | {"pending": [job.id for job in result.waiting], "dry_run": dry_run}
