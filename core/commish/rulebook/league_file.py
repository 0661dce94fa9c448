"""The only league.toml that Commish ever writes: every option at its default, with its meaning."""

from collections.abc import Iterator

import tomli_w

from commish.engine.rules import Rules
from commish.formats.fields import help_of
from commish.formats.toml import comment, toml_value
from commish.model.state import to_plain


def league_file(rules: Rules) -> Iterator[str]:
    yield from comment(
        "This file is yours: Commish never rewrites it. Each option is shown at its default. "
        "To change one, take away the # before it. A change applies from the next command on."
    )
    yield f"\nname = {toml_value(rules.settings.name)}\n"
    yield from comment(
        "One base, then any overlays; later ones win. A path that ends in .py is a plugin of "
        "your own, and naming it here runs its code."
    )
    yield f"rules = {toml_value(rules.settings.rules)}\n"
    yield from comment('"engine" rolls for you; with "table" you roll real dice and type them in.')
    yield '# dice = "engine"\n'
    yield from comment("Where the league's days begin and end, if not where this machine's do.")
    yield '# timezone = "Europe/Berlin"\n'
    sections: dict[str, object] = {"standings": rules.settings.standings}
    sections |= {"season": rules.settings.season, "teams": rules.settings.teams}
    sections |= {"coaches": rules.settings.coaches}
    sections |= {
        one.name: options for one in rules.plugins if (options := rules.options_of(one.name))
    }
    for section, options in sections.items():
        if options is not None:
            yield tomli_w.dumps({section: {}}).strip()
            for key, value in to_plain(options).items():
                yield from comment(help_of(type(options)).get(key, ""))
                unset = f"# Not set. To set it, write a line that starts: {key} =\n"
                yield unset if value is None else f"# {key} = {toml_value(value)}\n"
    if rules.tables:
        first = next(iter(rules.tables))
        yield from comment(
            f"Any table can be replaced by a file of your own: {', '.join(rules.tables)}. "
            f"`commish rules table {first} --toml` prints one, ready to edit. "
            "Or `add`, `change` and `remove` rows here: the page on house rules shows how."
        )
        yield f'# [tables.{first}]\n# file = "our_{first}.toml"\n'
