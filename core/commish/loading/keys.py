"""The keys that plugins add to files, and the options that they add to commands."""

from collections.abc import Iterator, Sequence

from attrs import NOTHING, field, frozen, has

from commish.display.forms import Field, Form, describe
from commish.errors import Objection, Refused
from commish.formats.fields import fields_of
from commish.formats.reports import PlayerReport, Report, TeamReport
from commish.formats.sections import Section, core_keys, read_keys
from commish.formats.strict import first_faults, unknown_key
from commish.formats.team_files import Recruit, TeamFile
from commish.formats.words import hint, near_miss
from commish.loading.commands import Commands, takes_extra
from commish.loading.mistakes import fault
from commish.loading.plugins import Loaded

PLACES: dict[str, type[Section]] = {
    "report": Report,
    "report.team": TeamReport,
    "report.player": PlayerReport,
    "team": TeamFile,
    "team.player": Recruit,
}


@frozen
class Keys:
    """An attrs class whose fields, all with defaults, may be written at a place.

    The places are 'team' and 'team.player' in a team file; 'report', 'report.team' and
    'report.player' in a match report; and the name of any command that has an `extra` field.
    """

    place: str
    """'team', 'team.player', 'report', 'report.team', 'report.player', or a command's name."""
    fields: type = object  # only so that leaving it out can be explained
    """Required: an attrs class with a type and a default for each key."""
    blanks: tuple[str, ...] = ()
    """The keys that a report form has ready to fill in. The rest are explained at its foot."""
    gives_way: bool = field(default=False, kw_only=True)
    """Where another plugin declares one of these names too, the key is that plugin's alone."""

    def __attrs_post_init__(self) -> None:
        if not (isinstance(self.place, str) and isinstance(self.fields, type) and has(self.fields)):
            raise TypeError(
                "Keys takes a place and then a class with attrs' @frozen, as in "
                'Keys("report.team", MyKeys)'
            )


class KeySet:
    def __init__(self, declared: Sequence[tuple[Loaded, Keys]]) -> None:
        for plugin, keys in declared:
            # Any other place may be a command that only some leagues have.
            if "." in keys.place and keys.place not in PLACES:
                message = f'Keys has no place "{keys.place}".'
                raise fault(plugin.name, message, hint(keys.place, PLACES))
        self._declared = [(plugin.name, keys) for plugin, keys in declared]
        self._readers: dict[str, dict[str, list[Keys]]] = {}
        """By place and key. The last judges what may be written."""
        for _, keys in sorted(declared, key=lambda one: (not one[1].gives_way, not one[0].bundled)):
            for one in fields_of(keys.fields):
                self._readers.setdefault(keys.place, {}).setdefault(one.name, []).append(keys)

    def at(self, place: str) -> list[Keys]:
        return [keys for _, keys in self._declared if keys.place == place]

    def doubts(self, commands: Commands) -> Iterator[str]:
        """What is probably a mistake, though the league can be played with it."""
        names = {cls.command for _, cls in commands.values()}
        places = [*PLACES, *(cls.command for _, cls in commands.values() if takes_extra(cls))]
        for plugin, keys in self._declared:
            adds = f'{plugin} adds keys to "{keys.place}"'
            if keys.place not in places and keys.place in names:
                yield f"{adds}, which takes none: it has no field `extra`."
            elif keys.place not in places and (near := near_miss(keys.place, places)):
                yield f'{adds}, which this league does not have. Did you mean "{near}"?'
            own = {one.name: one for one in fields_of(keys.fields)}
            for name in (name for name, one in own.items() if one.default is NOTHING):
                yield f'{adds}, and "{name}" has no default.'
            for name in (name for name in keys.blanks if name not in own):
                yield f'{adds}, and its blank "{name}" is not one of them. {hint(name, own)}'

    def added(self, place: str) -> tuple[Field, ...]:
        readers = self._readers.get(place, {}).items()
        return tuple(
            one for name, each in readers for one in describe(each[-1].fields) if one.name == name
        )

    def blanks(self, place: str) -> list[Field]:
        """Those that a report form has ready to fill in."""
        ready = {name for keys in self.at(place) for name in keys.blanks}
        return [one for one in self.added(place) if one.name in ready]

    def form(self, place: str) -> Form:
        return Form(place, describe(PLACES[place]), self.added(place))

    def names(self, place: str) -> list[str]:
        return [
            *(core_keys(PLACES[place]) if place in PLACES else ()),
            *self._readers.get(place, ()),
        ]

    def sift(self, place: str, section: Section) -> list[Objection]:
        """Object to each key that is unknown or ill-typed, and take it out so work can go on."""
        if not section.extra:
            return []
        readers, found = self._readers.get(place, {}), []
        strays = [key for key in section.extra if key not in readers]
        for key in strays:
            del section.extra[key]
        for key, value in list(section.extra.items()):
            *others, judge = readers[key]
            if faults := _faults(judge, key, value, section):
                del section.extra[key]
                found += faults
            for keys in others:
                if keys.gives_way or _faults(keys, key, value, section):
                    section.withheld |= {(keys.fields, key)}
        if strays:
            unknown = (self._stray(key, place, section.where) for key in strays)
            return first_faults(unknown, section.where) + found
        return found

    def _stray(self, key: str, place: str, where: str) -> Objection:
        for other, home in PLACES.items():
            if other.split(".")[0] == place.split(".")[0] and key in self.names(other):
                return Objection("unknown_key", f'"{key}" belongs {home.whereabouts}.', place=where)
        return unknown_key(key, self.names(place), where)


def _faults(keys: Keys, key: str, value: object, section: Section) -> list[Objection]:
    try:
        read_keys({key: value}, keys.fields, section.where)
    except Refused as refused:
        return refused.reasons
    return []
