"""What an evening leaves for later ones: cards for the deck, and Shadows for the shelf."""

from collections.abc import Iterator
from dataclasses import replace

from journal.core.arguments import Effect, bar_name
from journal.core.deck import DeckItem, DeckItemKind, DeckRules, Offer
from journal.core.entries import Entry
from journal.core.messages import N_, Message
from journal.core.replay import Played, PlayedEntry
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import (
    SUPER_POINTS,
    SUPER_POINTS_ON_ALL,
    SUPPORT_POINTS,
    Board,
    ShadowBoard,
)

_ATTACK_CARDS = {3: ("destruction", 3), entries.WORST: ("devastation", 5)}
"""The kind and the points of the card that a field can become."""
_Card = entries.PlayerCard | entries.Gift | entries.PileCard
_FIELD = N_("{what}’s field {number}")
_WORST_FIELD = N_("{what}’s field {number}: the worst it could do")
_CONSENT = N_("Yes, its Voice agrees")


def _attack_sort(card: DeckItem) -> str:
    return f"{card.kind.capitalize()} {card.effects[0].bar}" if card.effects else ""


KINDS = (
    DeckItemKind(
        "support",
        "Support card",
        "deck",
        lambda card: "".join(map(str, card.effects)),
        N_("{amount} points", amount=SUPPORT_POINTS),
    ),
    DeckItemKind(
        "super",
        "Super power",
        "deck",
        lambda _: "super power",
        N_("{one} on one, or {all} on all", one=SUPER_POINTS, all=SUPER_POINTS_ON_ALL),
    ),
    DeckItemKind("destruction", "Destruction card", "deck", _attack_sort),
    DeckItemKind("devastation", "Devastation card", "deck", _attack_sort),
    DeckItemKind("trophy", N_("A trophy"), "shelf"),
    DeckItemKind("replay", N_("To face again"), "shelf"),
)


def offers(played: Played[Board]) -> Iterator[Offer]:
    from journal.games.mind_shadows.recap.subjects import stand_in  # brings the whole recap

    yield from _cards(played)
    steps, matches = played.by_part(), played.board.matches
    for match in matches:
        if match.shadow:
            which = stand_in(match.number, len(matches))
            yield from _shadow(steps[match.number], match.shadow, which)


def written_as(entry: Entry) -> str:
    return _card_kind(entry) if isinstance(entry, _Card) and entry.new else ""


def _card_kind(entry: _Card) -> str:
    """Empty for a card of the pile that was not a player's."""
    if isinstance(entry, entries.PileCard):
        return entry.sort if entry.is_players else ""
    return "support" if isinstance(entry, entries.Support) else "super"


def _cards(played: Played[Board]) -> Iterator[Offer]:
    """Each card once. The printed ones are offered too, since `new` is easily forgotten.

    Of cards with the same words, one that was photographed is offered, with its handwriting.
    """
    seen = set()
    for step in sorted(played.steps, key=lambda s: (not written_as(s.entry), not s.entry.photos)):
        card = step.entry
        if not isinstance(card, _Card) or not (kind := _card_kind(card)):
            continue
        photo = card.photos[0] if card.photos else None
        kept = DeckItem(kind, card.text, "text" in card.private, _effect(card), photo=photo)
        if (card.text.strip() or photo) and kept.identity not in seen:
            seen.add(kept.identity)
            giver = played.session.roster.name(card.giver) if card.giver else ""
            label = (
                N_("From {name}", name=giver) if giver else N_("Card {number}", number=step.card)
            )
            yield Offer(step.record.id, kept, label, is_likely=card.new)


def _effect(card: _Card) -> tuple[Effect, ...]:
    """How the points were split says how the card felt, which is private."""
    if isinstance(card, entries.Gift) or _card_kind(card) != "support" or "feeling" in card.private:
        return ()
    return card.effects[:1]


def _shadow(steps: list[PlayedEntry], shadow: ShadowBoard, which: str) -> Iterator[Offer]:
    named = next(step for step in steps if step.entry is shadow.card)
    fields = dict(_fields(steps, shadow))
    details = {"emotion": shadow.card.emotion or ""}
    card = DeckItem("trophy", shadow.card.text, "text" in shadow.card.private, details=details)
    feels = shadow.card.emotion
    label = N_("{what}, of {emotion}", what=which, emotion=bar_name(feels)) if feels else which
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
                Message(_WORST_FIELD if is_worst else _FIELD, what=which, number=number),
                consent=_CONSENT if is_worst else "",
            )


def _fields(steps: list[PlayedEntry], shadow: ShadowBoard) -> Iterator[tuple[int, Offer]]:
    """Each field that was read off the card, from the entry that last gave it words."""
    fields = [(s.entry, s) for s in steps if isinstance(s.entry, entries.ShadowField)]
    read = {entry.number: step for entry, step in fields}
    read |= {entry.number: step for entry, step in fields if entry.text.strip()}
    for number, step in sorted(read.items()):
        is_private, effects = "text" in step.entry.private, shadow.fields[number].effects
        part = DeckItem("field", step.entry.text, is_private, effects, {"number": str(number)})
        yield number, Offer(step.record.id, part)


def played_against(played: Played[Board], entry_id: int) -> list[str]:
    """List the support cards of a Shadow's match. An entry that names no Shadow has none."""
    named = played.step(entry_id)
    steps = played.by_part()[named.place.part] if isinstance(named.entry, entries.Shadow) else []
    return list(dict.fromkeys(card.text for card in entries.support_cards(s.entry for s in steps)))


DECK_RULES = DeckRules(KINDS, offers, written_as, played_against)
