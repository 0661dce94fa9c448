"""What the journal records of an action, and an action that has yet to finish."""

from datetime import datetime
from typing import Literal

from attrs import Factory, define

from commish.model.coaches import Actor
from commish.model.state import Plain
from commish.model.teams import Player

UNDO, FINISH, PLAYOFFS = "undo", "match finish", "season playoffs"
IMPORT = "results import"


@define
class Told:
    """One line of the story."""

    text: str
    plugin: str
    heading: bool = False
    aside: bool = False
    """Shown only on the way to a question."""


@define
class Draw:
    """One die roll, random pick, answer or new id, under the key that will find it again."""

    key: str
    kind: Literal["roll", "pick", "answer", "id"]
    label: str
    value: str
    shown: str
    dice: str = ""
    typed: bool = False
    """A person gave it: real dice, or an answer other than the one `--auto` takes for him."""


@define
class Change:
    document: str
    before: Plain | None
    after: Plain | None


@define
class Payment:
    """One line of a team's ledger."""

    team: str
    amount: int
    """Negative when the team paid."""
    why: str
    plugin: str
    season: int
    match: int | None = None
    player: str | None = None
    """The player who was paid."""
    entry: int = 0


@define
class Waiver:
    """An objection that the commissioner set aside."""

    code: str
    why: str


@define
class Allowances:
    """What an entry that ran again was given, so that it could stand as it was played."""

    shirts: dict[str, dict[str, int]] = Factory(dict)
    """By team, as are the next two: what each player wore then, if any has another shirt now."""
    guests: dict[str, list[Player]] = Factory(dict)
    """Those who played, though the books no longer have them on the team."""
    means: dict[str, int] = Factory(dict)
    """The treasury of the time, if the team could not now make the same choices."""
    put_off: list[str] = Factory(list)
    """The players whose newly due improvements were left to a follow-up."""


@define(kw_only=True)
class Entry:
    id: int
    command: int
    """The entry of the command that led to it, or its own id."""
    cause: int | None = None
    """For a follow-up, the entry that set it off."""
    skipped: bool = False
    """A follow-up that the commissioner cancelled."""
    action: str
    request: Plain
    time: datetime
    season: int
    teams: list[str] = Factory(list)
    match: int | None = None
    occasion: tuple[str, int] | None = None
    rules: str
    """The fingerprint of the options, tables and plugin versions in force."""
    summary: str = ""
    draws: list[Draw] = Factory(list)
    story: list[Told] = Factory(list)
    undone_by: int | None = None
    correction: int | None = None
    """The correction that made it, or its own id if it is one."""
    origin: int | None = None
    """For one that a correction ran again, the id that it had at first."""
    amended: bool = False
    """A correction changed its report or its answers."""
    lapsed: bool = False
    """It was kept through a correction that left it nothing to do."""
    waived: list[Waiver] = Factory(list)
    allowances: Allowances | None = None
    actor: Actor | None = None
    """None is the commissioner."""
    replaced_by: int | None = None
    """For one that is undone, the entry that stands in its place. The journal works this out."""

    @property
    def stands(self) -> bool:
        """Whether it is a part of the league's history as that now is."""
        return self.undone_by is None and self.action != UNDO and self.correction != self.id

    @property
    def table_dice(self) -> bool:
        """Whether any of its dice were typed in."""
        return any(draw.typed and draw.kind != "answer" for draw in self.draws)


@define
class Choice:
    """One of the answers to a question."""

    id: str
    """An answer that means this choice, whatever the others are."""
    label: str
    detail: str = ""
    number: int | None = None
    """His shirt, if it is a player."""


@define(kw_only=True)
class Question:
    key: str
    kind: Literal["roll", "pick", "choice", "confirm", "number", "text"]
    label: str
    prompt: str
    coach: str | None = None
    """Whom it is for; None is the commissioner."""
    team: str | None = None
    team_id: str | None = None
    dice: str | None = None
    low: int | None = None
    high: int | None = None
    """The bounds of a number, or of a roll's total."""
    choices: list[Choice] = Factory(list)
    options: list[str] = Factory(list)
    """The choices' labels."""
    default: str = ""
    problem: str = ""
    """Why the answer given before will not do."""


CONSENT, APPROVAL, DISPUTE = "consent", "approval", "dispute"
"""The labels of the questions that a coach's command can raise."""
DEAD_LEVEL = "dead level"
"""The label of a ruling on the table, which is the commissioner's whoever gave the command."""


@define(kw_only=True)
class Waiting:
    """An action that will run again from the top once its question is answered."""

    id: int
    """New for each question, so that a late answer cannot land on the next one."""
    order: int
    action: str
    request: Plain
    time: datetime
    teams: list[str] = Factory(list)
    """The teams that it holds."""
    command: int | None = None
    cause: int | None = None
    """For a follow-up, these two are as in `Entry`."""
    match: int | None = None
    table_dice: bool = False
    waived: list[Waiver] = Factory(list)
    occasion: tuple[str, int] | None = None
    """What its dice are keyed on, so that no correction gives it new ones."""
    answers: dict[str, str] = Factory(dict)
    question: Question | None = None
    """None while a follow-up is queued behind another, or is refused."""
    problem: str = ""
    story: list[Told] = Factory(list)
    """What has happened on the way to the question."""
    actor: Actor | None = None
    """Who gave the command."""
    holds: bool = True
    """False for an offer, which leaves its teams free until it is taken up."""
    rolled: bool = False
    """A die has been rolled on the way to the question."""
    answered_by: str = ""
    """The name of the coach whose answer came last, if no die has followed it."""
