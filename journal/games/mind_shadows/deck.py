"""What an evening leaves for later ones: cards for the deck, and Shadows for the shelf."""

from collections.abc import Iterator
from dataclasses import replace

from journal.core.arguments import Effect
from journal.core.deck import DeckItem, DeckItemKind, DeckRules, Offer
from journal.core.entries import Entry
from journal.core.reflection.asking import told
from journal.core.replay import Played, PlayedEntry
from journal.core.text import fold
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board, Match, ShadowBoard
from journal.games.mind_shadows.recap.subjects import stand_in

_ATTACK_CARDS = {3: ("destruction", 3), entries.WORST: ("devastation", 5)}
"""The kind and the points of the card that a field can become."""
_CONSENT = "Yes, its Voice agrees"


def _attack_sort(card: DeckItem) -> str:
    return f"{card.kind.capitalize()} {card.effects[0].bar}" if card.effects else ""


KINDS = (
    DeckItemKind("support", "Support card", "deck", lambda card: "".join(map(str, card.effects))),
    DeckItemKind("super", "Super power", "deck", lambda _: "super power"),
    DeckItemKind("destruction", "Destruction card", "deck", _attack_sort),
    DeckItemKind("devastation", "Devastation card", "deck", _attack_sort),
    DeckItemKind("trophy", "A trophy", "shelf"),
    DeckItemKind("replay", "To face again", "shelf"),
)


def offers(played: Played[Board]) -> Iterator[Offer]:
    yield from _cards(played)
    steps, matches = played.by_part(), played.board.matches
    for match in matches:
        if match.shadow:
            which = stand_in(match.number, len(matches))
            yield from _shadow(steps[match.number], match, match.shadow, which)


def written_as(entry: Entry) -> str:
    is_new = isinstance(entry, entries.PlayerCard | entries.Gift) and entry.new
    return _card_kind(entry) if is_new else ""


def _card_kind(entry: Entry) -> str:
    return "support" if isinstance(entry, entries.Support) else "super"


def _cards(played: Played[Board]) -> Iterator[Offer]:
    """Each card once. The printed ones are offered too, since `new` is easily forgotten."""
    seen = set()
    for step in sorted(played.steps, key=lambda step: not written_as(step.entry)):
        card = step.entry
        if not isinstance(card, entries.PlayerCard | entries.Gift) or not card.text.strip():
            continue
        if (identity := (_card_kind(card), fold(card.text))) not in seen:
            seen.add(identity)
            # How the points were split says how the card felt, which is private.
            is_plain = isinstance(card, entries.Support) and "feeling" not in card.private
            effects = card.effects if isinstance(card, entries.Support) and is_plain else ()
            kept = DeckItem(identity[0], card.text, "text" in card.private, effects[:1])
            label = f"From {played.session.roster.name(card.giver)}"
            yield Offer(step.record.id, kept, label, is_likely=card.new)


def _shadow(
    steps: list[PlayedEntry], match: Match, shadow: ShadowBoard, which: str
) -> Iterator[Offer]:
    named = next(step for step in steps if step.entry is shadow.card)
    fields = dict(_fields(steps, shadow))
    details = {"emotion": shadow.card.emotion or "", "outcome": match.outcome or ""}
    card = DeckItem("trophy", shadow.card.text, "text" in shadow.card.private, details=details)
    label = f"{which},{shadow.card.of_emotion}".removesuffix(",")
    yield Offer(named.record.id, card, label, ("replay",), tuple(fields.values()))

    for number, (kind, points) in _ATTACK_CARDS.items():
        if (field := fields.get(number)) and field.item.text.strip():
            bars = (effect.bar for effect in field.item.effects)
            emotion = next((bar for bar in bars if bar in entries.NEGATIVE), shadow.card.emotion)
            effects = (Effect(amount=points, bar=emotion),) if emotion else ()
            is_worst = number == entries.WORST
            yield Offer(
                field.entry,
                replace(field.item, kind=kind, effects=effects, details={}),
                f"{which}’s field {number}" + (": the worst it could do" if is_worst else ""),
                consent=_CONSENT if is_worst else "",
            )


def _fields(steps: list[PlayedEntry], shadow: ShadowBoard) -> Iterator[tuple[int, Offer]]:
    """Each field that was read off the card, from the entry that last gave it words."""
    read = {s.entry.number: s for s in steps if isinstance(s.entry, entries.ShadowField)}
    read |= {entry.number: step for step, entry in told(steps, entries.ShadowField)}
    for number, step in sorted(read.items()):
        is_private, effects = "text" in step.entry.private, shadow.fields[number].effects
        part = DeckItem("field", step.entry.text, is_private, effects, {"number": str(number)})
        yield number, Offer(step.record.id, part)


DECK_RULES = DeckRules(KINDS, offers, written_as)
