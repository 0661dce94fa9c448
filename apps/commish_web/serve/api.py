"""/api: the commands, for scripts. A reply is the object that `--json` prints."""

import json
import os
import re
from collections.abc import Callable
from datetime import datetime
from typing import Any, Literal

from attrs import Factory, define, fields_dict
from flask import Blueprint, Response, abort, g, request

from commish import Objection, Outcome, Page, Query, Refused, Report, TeamFile
from commish.display.forms import Field, Form, describe
from commish.errors import refusal
from commish.formats.strict import structure, unknown_key
from commish.loading.commands import Command
from commish.model.state import to_plain
from commish.tasks.corrections import Correcting
from commish.tasks.journal import ShowLog, Verify
from commish.tasks.pending import Answer, ListPending
from commish.tasks.replies import reply
from commish_web.serve import offered
from commish_web.serve.controls import Typed, as_text
from commish_web.serve.page import wording
from commish_web.serve.reading import read
from commish_web.serve.visit import Visit, current
from commish_web.serve.wording import FAULTS

routes = Blueprint("api", __name__)
_DEEPEST = 12
_FOLDER_OF_FILE = re.compile(r'(?<="where": ")(/|[A-Za-z]:)([^"]*(/|\\\\))?')
"""The log keeps where a file was when it was entered at the terminal."""


@define
class Shared:
    """The options that work with any command."""

    auto: bool = False
    dry_run: bool = False
    dice: Literal["engine", "table"] | None = None
    now: str | None = None
    waive: list[str] = Factory(list)
    why: str = ""


def only_looks(cls: type[Command]) -> bool:
    return issubclass(cls, Query) or cls in (ListPending, ShowLog, Verify)


@routes.route("/api/<path:words>", methods=["GET", "POST"])
def command(words: str) -> Response:
    visit, name = current(), words.strip("/").replace("/", " ")
    cls = visit.host.for_rules(offered.for_scripts, visit.league.rules).get(name) or abort(404)
    if only_looks(cls) == (request.method == "POST"):
        abort(405, valid_methods=["GET" if only_looks(cls) else "POST"])
    if not (issubclass(cls, Query) and cls.shown_to == "anyone"):
        visit.must_sign_in()
    form = offered.form_of(visit.league.rules, name, cls)
    own = {one.name for one in (*form.fields, *form.added)}
    given = _query(form) if only_looks(cls) else _body() | _query(None)
    shared = {key: given.pop(key) for key in fields_dict(Shared) if key in given and key not in own}
    session, how = visit.session(), structure(shared, Shared, name)
    session.json, session.auto, session.dry_run, session.dice = (
        True,
        how.auto,
        how.dry_run,
        how.dice,
    )
    session.waive, session.why, session.now = how.waive, how.why, _time(visit, how.now)
    built = structure(_request(cls, form, given), cls, name)
    if only_looks(cls):
        return respond(session.run(built))
    with visit.writing():
        result = session.run(built)
        visit.host.changed.set()
    return respond(result, dry_run=how.dry_run)


def respond(result: Outcome | Page | Refused, status: int = 0, dry_run: bool = False) -> Response:
    if isinstance(result, Refused):
        status = status or (403 if "not_allowed" in result.codes else 422)
        if "visit" in g and not FAULTS.isdisjoint(result.codes):
            g.visit.host.log(result)
            result = result if g.visit.in_charge else _without_details(g.visit, result)
    said = reply(result, dry_run)
    text = json.dumps(to_plain(said))
    if "visit" in g:
        text = text.replace(json.dumps(f"{g.visit.host.folder}{os.sep}")[1:-1], "")
    text = _FOLDER_OF_FILE.sub("", text)
    status = status or (202 if said["status"] == "waiting" else 200)
    return Response(text, status, mimetype="application/json")


def _without_details(visit: Visit, refused: Refused) -> Refused:
    words = wording(visit).reason
    return Refused(Objection(one.code, words(one, False), one.plugin) for one in refused.reasons)


def _body() -> dict[str, Any]:
    try:
        body = json.loads(request.get_data() or "{}")
        json.dumps(body, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError) as error:
        raise refusal("bad_json", f"The request is not JSON that can be read: {error}.") from None
    if not isinstance(body, dict) or _depth(body) > _DEEPEST:
        fix = 'Send the fields as one object, like {"team": "Ashford Anvils"}.'
        raise refusal("bad_json", "The request has not the shape of a command.", fix)
    return body


def _depth(value: object, so_far: int = 0) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return max((_depth(one, so_far + 1) for one in inner if so_far <= _DEEPEST), default=so_far)


def _query(form: Form | None) -> dict[str, Any]:
    own = (*form.fields, *form.added) if form else ()
    fields = {one.name: one for one in (*describe(Shared), *own) if not offered.names_a_file(one)}
    if strays := [key for key in request.args if key not in fields]:
        raise Refused([unknown_key(strays[0], list(fields), "the address")])
    try:
        return read(fields.values(), Typed(request.args))
    except Refused as refused:
        raise Refused(one.at(str(one.path[0])) for one in refused.reasons) from None


def _time(visit: Visit, typed: str | None) -> datetime | None:
    if typed is None:
        return None
    visit.must_be_in_charge("set the clock")
    try:
        return datetime.fromisoformat(typed)
    except ValueError:
        fix = "Write it like 2001-10-31T19:30."
        raise refusal("bad_value", f'"{typed}" is not a time.', fix, "now") from None


def _request(cls: type[Command], form: Form, given: dict[str, Any]) -> dict[str, Any]:
    if isinstance(given.get("extra"), dict) and form.added:
        given = given.pop("extra") | given
    for field in (one for one in (*form.fields, *form.added) if given.get(one.name) is not None):
        given[field.name] = _value(cls, field, given[field.name])
    if cls is Answer and not isinstance(given.get("value"), list):
        given["value"] = [] if given.get("value") is None else [as_text(given["value"])]
    return offered.as_request(form, given)


def _value(cls: type[Command], field: Field, value: Any) -> Any:
    """A report or a team may have the keys of its file, or those of its class."""
    parts = {one.name for one in field.parts}
    is_report = field.name == "report" and (field.file or issubclass(cls, Correcting))
    parse: Callable[[dict[str, Any], str], object] | None = (
        Report.parse
        if is_report
        else TeamFile.parse
        if "team_list" in parts and field.file
        else None
    )
    if offered.names_a_file(field) or (field.file and isinstance(value, str)):
        fix = "Send what is in it, as JSON."
        raise refusal("no_files", "No request can name a file on the server.", fix, field.name)
    if parse is None:
        return value
    each = [
        to_plain(parse(_as_written(one), f"the {field.name}")) if isinstance(one, dict) else one
        for one in (value if isinstance(value, list) else [value])
    ]
    return each if isinstance(value, list) else each[0]


def _as_written(part: Any) -> Any:
    if isinstance(part, list):
        return list(map(_as_written, part))
    if not isinstance(part, dict):
        return part
    keys = {"team_list": "list", "from_list": "from"}
    extra = part["extra"] if isinstance(part.get("extra"), dict) else {}
    return extra | {
        keys.get(key, key): _as_written(value) if key in ("teams", "players") else value
        for key, value in part.items()
        if value is not None and key not in ("extra", "where", "id")
    }
