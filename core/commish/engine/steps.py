"""Sequences: named steps, which any plugin can add to, replace or drop."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import Factory, define, evolve, field, frozen

from commish.errors import Objection, Refused
from commish.formats.words import hint

START = "start"
"""An anchor that every sequence has: a step that is `after` it goes ahead of the base's."""


@frozen
class Step:
    sequence: str
    name: str
    run: Callable[[Any, Any], object]
    """Called with the context and the sequence's subject. Its docstring describes the step."""
    before: str | None = field(default=None, kw_only=True)
    after: str | None = field(default=None, kw_only=True)
    """With neither `before` nor `after`, a step goes last."""
    replace: bool = field(default=False, kw_only=True)
    """It takes the place of the step of the same name."""
    optional: bool = field(default=False, kw_only=True)
    """Leave it out, without complaint, where the step that it refers to does not exist."""
    otherwise: str = field(default="", kw_only=True)
    """Why an optional step may be left out. `rules check` says so, and conformance wants it."""
    gives_way: bool = field(default=False, kw_only=True)
    """Where another plugin adds a step of this name, this one goes by `PLUGIN.NAME`."""


@frozen
class DropStep:
    sequence: str
    name: str
    optional: bool = field(default=False, kw_only=True)


@define
class Slot:
    """A place in a sequence. A dropped step keeps its slot, so others can stay beside it."""

    name: str
    plugin: str
    step: Step | None
    taken_from: list[str] = Factory(list)
    follows: str | None = None

    @property
    def about(self) -> str:
        text = self.step.run.__doc__ if self.step else None
        return (text or "").strip().partition("\n")[0]


def arrange(
    sequences: Iterable[str], declared: list[tuple[str, Step | DropStep]]
) -> dict[str, list[Slot]]:
    slots: dict[str, list[Slot]] = {name: [] for name in sequences}
    declared = _giving_way(declared)
    # A step may refer to one that a later plugin brings, so go round until nothing moves.
    while declared:
        left = [(plugin, step) for plugin, step in declared if not _place(slots, plugin, step)]
        if len(left) == len(declared):
            break
        declared = left
    stuck = {(step.sequence, step.name) for _, step in declared if _anchor(step) != step.name}
    if faults := [_fault(slots, stuck, *pair) for pair in declared if not pair[1].optional]:
        raise Refused(faults)
    for sequence in slots.values():
        _check_order(sequence)
    return slots


def left_out(
    sequences: dict[str, list[Slot]], declared: list[tuple[str, Step | DropStep]]
) -> list[tuple[str, Step]]:
    """The optional steps that found no place. One may be offered several, and needs only one."""
    found = {}
    for plugin, step in _giving_way(declared):
        names = [slot.name for slot in sequences.get(step.sequence, ())]
        if isinstance(step, Step) and step.name not in names:
            found[plugin, step.sequence, step.name] = plugin, step
    return list(found.values())


def _giving_way(declared: list[tuple[str, Step | DropStep]]) -> list[tuple[str, Step | DropStep]]:
    """A plugin whose step is renamed goes on meaning its own in `before` and `after`."""
    added = [(by, step) for by, step in declared if isinstance(step, Step) and not step.replace]
    taken = {(step.sequence, step.name) for _, step in added if not step.gives_way}
    moved = {
        (by, step.sequence, step.name)
        for by, step in added
        if step.gives_way and (step.sequence, step.name) in taken
    }

    def renamed(by: str, step: Step | DropStep) -> Step | DropStep:
        names = {key: getattr(step, key, None) for key in ("name", "before", "after")}
        new: dict[str, Any] = {
            key: f"{by}.{name}" for key, name in names.items() if (by, step.sequence, name) in moved
        }
        return evolve(step, **new)

    return [(by, renamed(by, step)) for by, step in declared] if moved else declared


def _check_order(slots: list[Slot]) -> None:
    """A step with both `before` and `after` is placed by the first."""
    names = [slot.name for slot in slots]
    for place, slot in enumerate(slots):
        step = slot.step
        if step and step.before and step.after and step.after not in (START, *names[:place]):
            why = (
                "those come the other way round. Take one out."
                if step.after in names
                else f'there is no "{step.after}". {hint(step.after, names)}'
            )
            wish = f'after "{step.after}" and before "{step.before}"'
            message = f'{slot.plugin} wants its step "{step.name}" {wish}, but {why}'
            raise Refused([Objection("unknown_step", message, slot.plugin)])


def _anchor(step: Step | DropStep) -> str | None:
    return step.name if isinstance(step, DropStep) or step.replace else step.before or step.after


def _place(sequences: dict[str, list[Slot]], plugin: str, step: Step | DropStep) -> bool:
    slots = sequences.get(step.sequence)
    if slots is None:
        return False
    names = [slot.name for slot in slots]
    anchor = _anchor(step)
    if anchor in names:
        place = names.index(anchor)
    elif anchor is None:
        place = len(slots)
    elif isinstance(step, Step) and anchor == step.after == START and not step.before:
        place = -1
    else:
        return False
    if isinstance(step, DropStep) or step.replace:
        slot = slots[place]
        slot.taken_from.append(slot.plugin)
        slot.plugin, slot.step = plugin, step if isinstance(step, Step) else None
        return True
    if step.name in names:
        message = (
            f'{plugin} adds a step "{step.name}" to {step.sequence}, which has one already. '
            "Rename it, or pass replace=True."
        )
        raise Refused([Objection("duplicate_step", message, plugin)])
    if step.after and not step.before:
        # Go behind the steps that earlier plugins hung on the same one.
        chain = {step.after}
        place += 1
        while place < len(slots) and slots[place].follows in chain:
            chain.add(slots[place].name)
            place += 1
    slots.insert(place, Slot(step.name, plugin, step, follows=step.after))
    return True


def _fault(
    slots: dict[str, list[Slot]], stuck: set[tuple[str, str]], plugin: str, step: Step | DropStep
) -> Objection:
    anchor = _anchor(step) or ""
    if step.sequence not in slots:
        why = f'there is no sequence "{step.sequence}". {hint(step.sequence, slots)}'
    elif (step.sequence, anchor) in stuck:
        why = f'it waits for "{anchor}", which has no place either. Tie one to an existing step.'
    else:
        names = [slot.name for slot in slots[step.sequence]]
        why = f'{step.sequence} has no step "{anchor}". {hint(anchor, names)}'
    return Objection("unknown_step", f'{plugin} cannot place its step "{step.name}": {why}', plugin)
