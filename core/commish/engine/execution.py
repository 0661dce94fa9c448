"""One run of one action: all that the engine keeps behind its context."""

from collections.abc import Callable
from itertools import count
from typing import Any, TypeVar

from attrs import Factory, define, field

from commish.display.suggestions import Suggestion
from commish.engine.actions import Action
from commish.engine.chance import Chance
from commish.engine.choices import Subject, id_of
from commish.engine.consent import Consents
from commish.engine.documents import Documents
from commish.engine.league_state import COACHES, LeagueState
from commish.engine.registrar import Registrar
from commish.engine.rules import Rules
from commish.errors import CORE, Objection
from commish.formats.sections import Section
from commish.loading.dispatch import Turn
from commish.model.coaches import Actor, CoachBook
from commish.model.journal import DEAD_LEVEL, Question, Told, Waiting, Waiver
from commish.model.seasons import Occasions
from commish.model.teams import Player, Team
from commish.version import __version__

K = TypeVar("K")
_CAME_LATER = "this was not checked when it was entered"


@define(kw_only=True)
class Execution(Turn):
    rules: Rules
    documents: Documents
    chance: Chance
    action: Action
    check_free: Callable[[Team], None]
    """Refuses a team that a waiting action holds."""
    job: Waiting
    waived: list[Waiver] = Factory(list)
    """Those of the job's waivers that have been called on."""
    league: LeagueState = field(init=False)
    registrar: Registrar = field(init=False)
    season: int = field(init=False)
    """The one in which the action began."""
    options: Section = field(init=False)
    """Those that plugins added to the command."""
    teams: list[str] = Factory(list)
    occasion: tuple[str, int] | None = None
    story: list[Told] = Factory(list)
    rulings: list[Told] = Factory(list)
    """The end of the story: what was overruled, and what is owed."""
    suggestions: list[Suggestion] = Factory(list)
    follow_ups: list[tuple[Team, Action]] = Factory(list)
    files: dict[str, str] = Factory(dict)
    gathered: list[Objection] | None = None
    """The objections so far, while they are being gathered."""
    consents: Consents | None = None
    """Only for a coach's own command, and never in a replay."""
    asked: dict[str, str] = Factory(dict)
    """Whom each question was for, by its key."""
    unput: dict[str, list[tuple[Question, Callable[[str], Any]]]] = Factory(dict)
    """By the key of a saved answer, the questions that it may be to, which now have one option."""

    def __attrs_post_init__(self) -> None:
        self.league = LeagueState(self.documents, self.rules.settings.name)
        self.registrar, self.season = Registrar(self.league), self.league.season.number
        self.options = Section(extra=getattr(self.action, "extra", {}), where=self.action.command)

    @property
    def advising(self) -> bool:
        """Whether anybody will see a suggestion: not in a simulation, nor as a correction replays."""
        return self.chance.watched and self.chance.past is None

    @property
    def actor(self) -> Actor | None:
        """The coach who gave the command, unless he did so with the commissioner's rights."""
        actor = self.job.actor
        if actor is None or actor.deputy:
            return None
        # He may have been renamed, or merged into another, while it waited.
        book = self.documents.peek(COACHES, CoachBook) or CoachBook()
        id = book.merged.get(actor.id, actor.id)
        return next((Actor(id, one.name) for one in book.coaches if one.id == id), actor)

    def acting(self, plugin: str, function: Callable[..., K], *args: Any) -> K:
        outer, self.plugin = self.plugin, plugin
        try:
            return function(*args)
        finally:
            self.plugin = outer

    def waives(self, code: str) -> Waiver | None:
        if given := next((one for one in self.job.waived if one.code == code), None):
            return given
        past = self.chance.past
        return Waiver(code, past.keeping) if past and past.keeping else None

    def overrule(self, objection: Objection) -> bool:
        """Set an objection aside, on the record, if the commissioner has said so."""
        waiver = self.waives(objection.code) or self._came_later(objection)
        if waiver and waiver not in self.waived:
            self.waived.append(waiver)
            by = "Allowed" if waiver.why == _CAME_LATER else "Overruled by the commissioner"
            self.rulings.append(Told(f"{by} ({waiver.why}): {objection.cause}", CORE))
        return waiver is not None

    def _came_later(self, objection: Objection) -> Waiver | None:
        """An uncorrected entry went through once, so what objects to it now is a later release's rule."""
        past, ours = self.chance.past, {one.name for one in self.rules.plugins if one.bundled}
        if past and past.checking and objection.plugin in ours and self.rules.predate(__version__):
            return Waiver(objection.code, _CAME_LATER)
        return None

    def key(self, label: str, about: Subject = None) -> str:
        return self.chance.key(self.plugin, label, "" if about is None else id_of(about))

    def fix_occasion(self, *subjects: str) -> str:
        """The season, the action, its teams and the lowest number not in use for them."""
        if self.occasion is None:
            who = ",".join(sorted(subjects or self.teams))
            stem = f"{self.season}/{self.action.command}/{who}"
            used = self.documents.get_or_blank(f"occasion/{stem}", Occasions).used
            past, own = self.chance.past, self.job.occasion
            if own and own[0] == stem and own[1] not in used:
                number = own[1]
            else:
                free = (n for n in count(1) if n not in used)
                number = next(n for n in free if not (past and (stem, n) in past.reserved))
            used.append(number)
            self.occasion = (stem, number)
        return f"{self.occasion[0]}/{self.occasion[1]}"

    def free_occasion(self, stem: str, number: int) -> None:
        self.documents.get_or_blank(f"occasion/{stem}", Occasions).used.remove(number)

    def question(self, key: str, kind: Any, label: str, prompt: str, about: Subject) -> Question:
        """A question for the coach of the team, or of the player, that it is about."""
        question = Question(key=key, kind=kind, label=label, prompt=prompt)
        team, is_dice = self.team_of(about), kind in ("roll", "pick")
        if team is None and is_dice and self.actor and self.job.cause and self.job.teams:
            team = self.league.team(self.job.teams[0])  # a follow-up is its own team's business
        if team:
            question.team, question.team_id, question.coach = team.name, team.id, team.coach
        elif self.actor and (is_dice or self._only_completes_command(label)):
            question.coach = self.actor.name
        self.asked[key] = question.coach or ""
        return question

    def team_of(self, about: Subject) -> Team | None:
        if isinstance(about, Player):
            teams = map(self.league.team, self.teams)
            return next((team for team in teams if about in team.players), None)
        return about if isinstance(about, Team) else None

    def _only_completes_command(self, label: str) -> bool:
        """Commish's own questions are for the coach who gave it, until others have agreed to it."""
        early = self.consents is not None and not self.consents.asked
        return early and self.plugin == CORE and label != DEAD_LEVEL
