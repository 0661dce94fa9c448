"""The rules as they stood at an entry, from the options and tables that the journal kept."""

from attrs import Factory, define

from commish.engine.composition import Composition
from commish.engine.rules import Rules, composition_of
from commish.errors import CORE, Refused, refusal
from commish.formats.fields import Formerly, fields_of, marks
from commish.formats.toml import toml_value
from commish.formats.words import fold, listed
from commish.journal.journal import Journal
from commish.loading.finder import name_of

ACCEPT = "Or pass --accept-changed-rules, to have the past worked out again as the code now stands."


@define
class PastRules:
    journal: Journal
    present: Rules
    lenient: bool
    """Do without what has gone, where otherwise that is refused."""
    _known: dict[str, Rules] = Factory(dict)

    def at(self, fingerprint: str) -> Rules:
        if fingerprint == composition_of(self.present).fingerprint:
            return self.present
        if fingerprint not in self._known:
            self._known[fingerprint] = self._compose(fingerprint)
        return self._known[fingerprint]

    def _compose(self, fingerprint: str) -> Rules:
        kept, settings = self.journal.rules(fingerprint), self.present.settings
        # The journal only ever chooses among what league.toml names: it cannot load code itself.
        named = {fold(name_of(rule)): rule for rule in (*settings.former_rules, *settings.rules)}
        then = [name_of(rule) for rule in kept["settings"]["rules"]]
        if (gone := [name for name in then if fold(name) not in named]) and not self.lenient:
            message = (
                f"Entries that would run again were made under {listed(gone)}, which "
                "league.toml no longer names."
            )
            written = [rule for rule in kept["settings"]["rules"] if name_of(rule) in gone]
            fix = f"Add `former_rules = {toml_value(written)}` at the top of that file. {ACCEPT}"
            raise refusal("rules_changed", message, fix)
        options = {
            name: _former_values(self.present.options_of(name)) | plain
            for name, plain in kept["options"].items()
            if name not in gone
        }
        rules = [named[fold(name)] for name in then if name not in gone]
        config = kept["settings"] | options | {"rules": rules}
        try:
            now = composition_of(self.present)
            release = kept["plugins"].get(CORE, now.release)
            return Composition(config, now.folder, now.plugins[0], kept["tables"], release).rules
        except Refused as refused:
            if self.lenient:
                return self.present
            message = f"The rules of that time no longer load: {refused} Put them back. {ACCEPT}"
            raise refusal("rules_changed", message) from None


def _former_values(options: object | None) -> dict[str, object]:
    fields = fields_of(type(options)) if options else ()
    marked = ((one.name, mark) for one in fields for mark in marks(one.type))
    return {name: mark.value for name, mark in marked if isinstance(mark, Formerly)}
