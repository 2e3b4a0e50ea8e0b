"""A card of the pile as a recap shows it, whether it was played here or read off the paper pile."""

from collections import Counter
from dataclasses import dataclass

from journal.core.arguments import Effect
from journal.core.replay import PlayedEntry
from journal.core.roster import Roster
from journal.core.text import counted, listed
from journal.games.mind_shadows import entries
from journal.recap.folding import Fact
from journal.recap.phrases import words
from journal.recap.story import Line, Passage
from journal.recap.tidying import capitalised

_NOUNS: dict[entries.Sort, str] = {
    "support": "a card",
    "super": "a super power",
    "event": "an event",
    "destruction": "a Destruction card",
    "devastation": "a Devastation card",
}


@dataclass(frozen=True, slots=True)
class CardFace:
    """A card from the paper pile may have no giver, no target and no effects."""

    step: PlayedEntry
    sort: entries.Sort
    giver: int | None
    target: int | str | None
    effects: tuple[Effect, ...]
    """None of them while they are private."""
    is_new: bool

    @property
    def is_players(self) -> bool:
        return self.sort in ("support", "super")

    @property
    def is_wordless(self) -> bool:
        """A photo has the card's words in it."""
        card = self.step.entry
        return not card.photos and not any(text.strip() for text in card.words().values())

    @property
    def is_blank(self) -> bool:
        """Whether there is nothing to tell of it but its sort."""
        return self.is_wordless and self.giver is None and not self.target


def face_of(step: PlayedEntry) -> CardFace | None:
    card = step.entry
    if not isinstance(card, entries.PlayerCard | entries.PileCard):
        return None
    own: entries.Sort = "super" if isinstance(card, entries.Super) else "support"
    sort = card.sort if isinstance(card, entries.PileCard) else own
    effects = () if step.record.effects_withheld else card.effects
    return CardFace(step, sort, card.giver, card.target, effects, card.new)


def laid(face: CardFace, roster: Roster, *, with_purpose: bool) -> Passage:
    """The card as it lies in the pile: whose it is and for whom, its words, and what it did."""
    step, name = face.step, entries.SORTS[face.sort]
    aim = entries.aimed(face.target, roster) if face.target else ""
    label = f"{roster.name(face.giver) if face.giver else name} {aim}".strip()
    lines = [words(step)]
    if isinstance(step.entry, entries.PlayerCard):
        lines.append(noted(step))
    if isinstance(step.entry, entries.Support) and (felt := words(step, "feeling", cited=True)):
        lines.append(("How it felt: ", *felt))
    about = (
        name if face.giver and face.sort != "support" else "",
        "Written on the spot" if face.is_new else "",
        capitalised(purpose([face])) if with_purpose else "",
    )
    style = {"support": "support", "super": "power"}.get(face.sort, "drawn")
    caption = " · ".join(filter(None, about))
    return Passage(style, lines, (label,), step.card, player=face.giver, caption=caption)


def fact(face: CardFace, roster: Roster) -> Fact:
    """What is known of a card without words."""
    aim = f" {entries.aimed(face.target, roster)}" if face.target else ""
    card = _NOUNS[face.sort] + aim
    if face.giver is None:
        return Fact("The pile", card, verb="holds")
    giver, why = roster.name(face.giver), purpose([face])
    if face.sort == "support" and isinstance(face.target, int) and len(face.effects) == 1 and why:
        other, [effect] = roster.name(face.target), face.effects
        verb = f"eased {other}’s" if effect.amount < 0 else f"brought {other}"
        return Fact(giver, effect.bar.capitalize(), verb=verb)
    return Fact(giver, f"{card} {why}".strip(), verb="played")


def count_of(faces: list[CardFace], *, follows_others: bool) -> str:
    """Cards of which only the sort is known: "The pile holds an event and 3 support cards"."""
    names: dict[entries.Sort, str] = {**_NOUNS, "support": "a support card"}
    held = (
        names[sort] if count == 1 else counted(count, names[sort].partition(" ")[2])
        for sort, count in Counter(face.sort for face in faces).items()
    )
    return f"The pile {'also ' * follows_others}holds {listed(held)}."


def purpose(faces: list[CardFace]) -> str:
    """What the players' cards were for, as far as their effects say: "to ease Fear"."""
    effects = [e for f in faces if f.is_players and f.target != "shadow" for e in f.effects]
    eased = dict.fromkeys(e.bar.capitalize() for e in effects if e.amount < 0)
    raised = dict.fromkeys(e.bar.capitalize() for e in effects if e.amount > 0)
    ends = (("ease", eased), ("bring", raised))
    return ", and ".join(f"to {verb} {listed(bars)}" for verb, bars in ends if bars)


def noted(step: PlayedEntry) -> Line:
    note = words(step, "note", cited=True)
    return ("Noted on the card: ", *note) if note else ()
