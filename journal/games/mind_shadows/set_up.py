"""The set-up of a match: super powers, the Shadow and its card."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from journal.core.deck import DeckItem
from journal.core.errors import ConflictError
from journal.core.replay import Played
from journal.core.screen import Link
from journal.core.session import Record
from journal.core.set_up import (
    EntryField,
    Group,
    Preparation,
    Step,
    Unshelved,
    latest,
    series,
)
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import MAX_NEGATIVE, Board, PlayerBoard

POWERS_EACH = 2
_FIELDS = ("Something it says", "Something else it says", "Something it does", "Its worst")


def steps(played: Played[Board]) -> Iterator[Step]:
    board = played.board
    if len(board.at_table) > 1:
        yield Step(
            "powers",
            "Powers",
            "Each player is given two super powers by the others: strengths from real life.",
            tuple(_powers(played, player) for player in board.at_table),
        )
    yield _shadow(played)
    yield _card(played)


def trail(played: Played[Board]) -> Step:
    """What the settings say besides their fields."""
    rewards = (reward for _, reward in sorted(played.board.trail.items()))
    return Step(
        "settings",
        "",
        "The ends of the bars and the trail’s rewards are printed only on your boards.",
        (),
        facts=tuple(f"{reward.headline(played.session.roster)}." for reward in rewards),
        links=(Link("Add a reward on the trail", "table.new_entry", {"kind": entries.Trail.kind}),),
    )


def face_again(played: Played[Board], shadow: DeckItem, fields: Sequence[DeckItem]) -> Unshelved:
    """A Shadow from the shelf takes the place of one that has not acted yet, fields and all."""
    if _is_under_way(played.board):
        raise ConflictError("A match is under way. Stop it before you face another Shadow.")
    replaced = _of_next_match(played)
    voice = played.board.shadow.card.voice if replaced and played.board.shadow else None
    emotion = shadow.details["emotion"] or None
    card = entries.Shadow.checked({"emotion": emotion, "voice": voice, "carried": True})
    read = (entries.ShadowField(number=int(f.details["number"]), effects=f.effects) for f in fields)
    return Unshelved((card, *read), tuple(record.id for record in replaced))


def _is_under_way(board: Board) -> bool:
    has_moves = board.place.number or board.match.pile
    return bool(board.shadow and has_moves) and not board.finished


def _of_next_match(played: Played[Board]) -> list[Record]:
    """The Shadow that is being set up or faced, and then its fields."""
    board = played.board
    if board.finished or not board.shadow:
        return []
    own = (step for step in played.steps if step.place.part == board.match.number)
    return [s.record for s in own if isinstance(s.entry, entries.Shadow | entries.ShadowField)]


def _which(board: Board) -> str:
    """Keys name their match, so that a page left open never changes a later Shadow."""
    is_over = board.finished and (board.shadow or board.match.pile)
    return f"match {board.match.number + bool(is_over)}"


def _powers(played: Played[Board], player: PlayerBoard) -> Group:
    """A line for each power that the others owe, and one for any that was given besides."""
    others = [other.id for other in played.board.at_table if other is not player]
    gifts = series(played, entries.Gift, receiver=player.id)
    givers = [record.entry.giver for record in gifts if isinstance(record.entry, entries.Gift)]
    owing = list(islice(cycle(others), POWERS_EACH))
    fields, lines = [], Counter[int]()
    for giver in [*owing, *(Counter(givers) - Counter(owing)).elements()]:
        own = series(played, entries.Gift, receiver=player.id, giver=giver)
        earlier, name = lines[giver], played.session.roster.name(giver)
        lines[giver] += 1
        field = EntryField(
            f"power {player.id} from {giver} {earlier + 1}",
            f"{'Also from' if earlier else 'From'} {name}",
            entries.Gift(giver=giver, receiver=player.id),
            next(iter(own[earlier:]), None),
            suggests="super power",
            among=own,
        )
        fields.append(field)
    return Group(tuple(fields), f"For {player.name}", player=player.id)


def _shadow(played: Played[Board]) -> Step:
    board, which = played.board, _which(played.board)
    record, blank = next(iter(_of_next_match(played)), None), entries.Shadow()
    people = tuple((str(player.id), player.name) for player in board.at_table)
    emotions = tuple((emotion, emotion.capitalize()) for emotion in entries.NEGATIVE)
    choices = (("emotion", "Its emotion", emotions), ("voice", "Who is its Voice", people))
    card = (
        EntryField(f"{which} name", "Its name", blank, record, hint="kept out of lists and titles"),
        *(
            EntryField(f"{which} {name}", label, blank, record, name, control="chips", options=of)
            for name, label, of in choices
        ),
    )
    roles = tuple(
        EntryField(
            role,
            role.capitalize(),
            entries.Roles(),
            None if played.has_begun else latest(played, entries.Roles),
            role,
            control="chips",
            options=people,
            shown=str(holder or ""),
        )
        for role, holder in (("counter", board.counter), ("storyteller", board.storyteller))
    )
    if _is_under_way(board):
        intro = (
            "This corrects the Shadow that you are facing. To face another, stop the match first."
        )
    elif board.finished:
        intro = "The next match begins as soon as you name its Shadow or choose its emotion."
    else:
        intro = "For a first game, take a ready-made one, or a subject that is not too raw."
    groups = (Group(card), Group(roles, "Counter and Storyteller", folds=True))
    return Step("shadow", "Shadow", intro, groups, offers_shelf=not _is_under_way(board))


def _card(played: Played[Board]) -> Step:
    shadow, records = played.board.shadow, _of_next_match(played)
    if not shadow or not records:
        back = Link("Choose the Shadow", "setup.setup", {"step": "shadow"})
        return Step(
            "card", "Card", "The card’s four fields need a Shadow first.", (), links=(back,)
        )
    groups = (_field(_which(played.board), number, records) for number in shadow.fields)
    intro = "Copy it now, or let the journal ask for each effect when it is first rolled."
    return Step("card", "Card", intro, tuple(groups))


def _field(which: str, number: int, records: list[Record]) -> Group:
    """Its words and its effect can come from two entries, if the effect was asked for in play."""
    read = [
        (record, record.entry)
        for record in reversed(records)
        if isinstance(record.entry, entries.ShadowField) and record.entry.number == number
    ]
    last = read[0][0] if read else None
    worded = next((record for record, field in read if field.text), last)
    costed, effects = next(((r, field.effects) for r, field in read if field.effects), (last, ()))
    shown = " ".join(f"{effect.amount:+} {effect.bar}" for effect in effects)
    usual = {
        f"+{amount} {emotion}": f"+{amount} {emotion.capitalize()}"
        for emotion in entries.NEGATIVE
        for amount in range(1, MAX_NEGATIVE + 1)
    }
    options = {shown: ", ".join(map(str, effects)), "": "Ask later", **usual}
    blank, key = entries.ShadowField(number=number), f"{which} field {number}"
    hint = "private" if number == entries.WORST else ""
    words = EntryField(key, f"{number}. {_FIELDS[number - 1]}", blank, worded, hint=hint)
    effect = EntryField(
        f"{key} effect",
        f"Effect of {number}",
        blank,
        costed,
        "effects",
        control="list",
        options=tuple(options.items()),
        shown=shown,
    )
    return Group((words, effect))


PREPARATION = Preparation(steps=steps, settings=trail, face_again=face_again)
