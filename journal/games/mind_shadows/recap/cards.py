"""The cards of Mind Shadows as a recap tells them, whether logged or read off the paper pile."""

from collections.abc import Iterable
from dataclasses import dataclass

from journal.core.arguments import Effect
from journal.core.replay import PlayedEntry
from journal.core.roster import Roster
from journal.core.text import fold
from journal.games.mind_shadows import entries
from journal.recap.language import Language
from journal.recap.narrate import weave, words
from journal.recap.story import Line, Passage, Runs


def bar_names(_: Language, bars: Iterable[str]) -> str:
    """List each bar once. An emotion that the table named has a capital only where Joy has."""
    own = str.capitalize if _("Joy").istitle() else str.lower
    names = dict.fromkeys(bar.capitalize() for bar in bars)
    return _.listed(_(name) if name in entries.BARS else own(name) for name in names)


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


def face_of(step: PlayedEntry) -> CardFace | None:
    card = step.entry
    if not isinstance(card, entries.PlayerCard | entries.PileCard):
        return None
    own: entries.Sort = "super" if isinstance(card, entries.Super) else "support"
    sort = card.sort if isinstance(card, entries.PileCard) else own
    effects = () if step.record.effects_withheld else card.effects
    return CardFace(step, sort, card.giver, card.target, effects, card.new)


def offered(steps: Iterable[PlayedEntry]) -> list[CardFace]:
    """List the players' cards that have words, each wording once for each target."""
    once: dict[object, CardFace] = {}
    for face in (face_of(step) for step in steps if words(step)):
        if face and face.is_players:
            once.setdefault((face.target, fold(face.step.entry.text)), face)
    return list(once.values())


def laid(_: Language, roster: Roster, face: CardFace, *, with_purpose: bool) -> Passage:
    """Show a card as it lies in the pile: whose it is and for whom, and its words."""
    step, sort = face.step, _(entries.SORTS[face.sort])
    giver = roster.name(face.giver) if face.giver else ""
    lines = [Line(words(step), speaker=giver)]
    if isinstance(step.entry, entries.PlayerCard) and (note := noted(_, step)):
        lines.append(Line(note))
    if isinstance(step.entry, entries.Support) and (felt := words(step, "feeling", cited=True)):
        lines.append(Line(weave(_("How it felt: {words}"), words=felt)))
    about = (
        sort if giver and face.sort != "support" else "",
        _("Written on the spot") if face.is_new else "",
        *(_purpose(_, face) if with_purpose else ()),
    )
    return Passage(
        {"support": "support", "super": "power"}.get(face.sort, "drawn"),
        lines,
        ((_(entries.aimed(giver or sort, face.target, roster)) if face.target else giver or sort),),
        is_turn=face.is_players and bool(step.moments or face.is_new),
        player=face.giver,
        number=step.card,
        caption=" · ".join(filter(None, about)),
    )


def deed(_: Language, roster: Roster, faces: list[CardFace]) -> str:
    """Say what cards without words did. They have one giver and one target, and are `alike`."""
    face = faces[0]
    if face.giver is None or not face.is_players:
        return _.ngettext(
            "The pile has {count} card here without words.",
            "The pile has {count} cards here without words.",
            len(faces),
        )
    giver, effects = roster.name(face.giver), [e for each in faces for e in each.effects]
    if face.target == "shadow":
        return _("{giver} stood up to the Shadow.", giver=giver)
    if not isinstance(face.target, int):
        return _("{giver} played a card for the table.", giver=giver)
    places = {"giver": giver, "name": roster.name(face.target)}
    places["emotions"] = bar_names(_, (effect.bar for effect in effects))
    if effects and all(effect.amount < 0 for effect in effects):
        return _("{giver} eased {name}’s {emotions}.", **places)
    if effects and all(effect.amount > 0 for effect in effects):
        return _("{giver} brought {name} {emotions}.", **places)
    return _("{giver} stood by {name}.", **places)


def alike(face: CardFace) -> object:
    """Return a key that is equal for the cards without words that can share a sentence."""
    if face.giver is None or not face.is_players:
        return None
    return face.giver, face.target, {effect.amount > 0 for effect in face.effects}


def noted(_: Language, step: PlayedEntry) -> Runs:
    note = words(step, "note", cited=True)
    return weave(_("Noted on the card: {words}"), words=note) if note else ()


def _purpose(_: Language, face: CardFace) -> Iterable[str]:
    effects = face.effects if face.is_players and face.target != "shadow" else ()
    if eased := bar_names(_, (effect.bar for effect in effects if effect.amount < 0)):
        yield _("To ease {emotions}", emotions=eased)
    if raised := bar_names(_, (effect.bar for effect in effects if effect.amount > 0)):
        yield _("To bring {emotions}", emotions=raised)
