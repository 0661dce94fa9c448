"""The style sheets and the script."""

from functools import cache

from flask import Blueprint, Response, request
from werkzeug.wrappers import Response as Reply

from commish_web.render import STYLE_SHEETS, style_sheet

routes = Blueprint("assets", __name__)
_FILES = {name: name for name in STYLE_SHEETS}
_FILES |= {name: f"serve/{name}" for name in ("app.css", "app.js", "sheet.js")}
_text_of = cache(style_sheet)


@routes.get(f"/<any({', '.join(map(repr, _FILES))}):name>")
def asset(name: str) -> Reply:
    kind = "text/css" if name.endswith(".css") else "text/javascript"
    response = Response(_text_of(_FILES[name]), mimetype=kind)
    response.cache_control.max_age = 600
    response.add_etag()
    return response.make_conditional(request)
