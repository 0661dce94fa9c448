"""What a base does in its own way, for the shared rules and for overlays to go by."""

from functools import lru_cache

from attrs import frozen

from commish import Rules
from tabletop_common import hooks

FAN_FACTOR = "fan_factor"


@frozen(kw_only=True)
class Edition:
    """The defaults are the third edition's. Characteristics have a hook of their own."""

    fans: str = FAN_FACTOR
    """The key of the asset that counts a team's fans. Its options are named after it."""
    fans_name: str = "fan factor"
    """The same in the middle of a sentence."""
    free_fans: bool = False
    """A new team has the least number without paying."""
    classic_pitch: bool = True
    """It has the skills, cards and on-pitch rules of the third edition, and rulings on them apply."""
    own_lists: bool = False
    """The base makes its team lists and its list of stars itself."""
    own_casualty_steps: bool = False
    """The base gives the 'casualty' sequence its steps 'injury' and 'regenerate' itself."""
    induces_players: bool = False
    """A player who is there for one match is the base's business, and no signing."""

    @property
    def some_fans(self) -> str:
        """'a fan factor', but 'Dedicated Fans'."""
        return self.fans_name if self.fans_name.endswith("s") else f"a {self.fans_name}"

    @property
    def fans_title(self) -> str:
        return self.fans_name[:1].upper() + self.fans_name[1:]


@lru_cache(maxsize=4)
def edition_of(rules: Rules) -> Edition:
    answers = rules.declared(hooks.edition)
    return answers[-1][1] if answers else Edition()
