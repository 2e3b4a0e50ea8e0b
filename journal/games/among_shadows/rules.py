"""What each entry does aboard the ship. A rule never refuses an entry: it hints."""

from collections.abc import Generator, Iterable, Iterator
from functools import singledispatch

from journal.core.board import Change, Hint, Moment, Note, Place, Remark
from journal.core.entries import Entry, Join
from journal.core.messages import N_, Message
from journal.core.replay import Played
from journal.core.roster import respelt
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board, Crew, Endgame, Room, Scene

MOST_PASSAGES = 4
COSTLY = 2
"""A pick that costs this many tokens is a turning point."""
ENDGAMES: dict[Endgame, str] = {
    "all-dead": N_("No character lives: the endgame begins."),
    "characters": N_(
        "Every living character has met their Fate and seen their Mystery solved: "
        "the endgame begins."
    ),
    "rooms": N_("Every room is closed: the endgame begins."),
    "declared": N_("The table calls the end: the endgame begins."),
}
_MAY_END = (
    *(entries.Solve, entries.Fate, entries.Death, entries.Escape, entries.Leave),
    *(entries.Close, entries.Room, entries.Passage, entries.Endgame),
)


def play(board: Board, entry: Entry) -> Iterator[Note]:
    if entry.asks and entry.is_play and not isinstance(entry, entries.Phrase | entries.Challenge):
        board.refuser = None
    yield from apply(entry, board)
    if board.endgame is None and isinstance(entry, _MAY_END):
        yield from _begin_endgame(board, declared=isinstance(entry, entries.Endgame))


def expect_latecomers(board: Board, log: Iterable[Entry]) -> None:
    """A player is late if they join without having left before."""
    for entry in reversed(list(log)):
        if isinstance(entry, Join | entries.Leave):
            board.crew[entry.player].expected = isinstance(entry, Join)


def spelled_out(played: Played[Board]) -> dict[int, Entry]:
    """The scenes that name no framer, each with the one whose turn it was."""
    framed = [(s.record.id, s.entry) for s in played.steps if isinstance(s.entry, entries.Scene)]
    return {
        entry_id: entry.model_copy(update={"framer": scene.framer})
        for (entry_id, entry), scene in zip(framed, played.board.scenes, strict=True)
        if entry.framer is None
    }


@singledispatch
def apply(entry: Entry, board: Board) -> Iterator[Note]:
    """Narration and its like leave the board as it is."""
    yield from ()


@apply.register
def change_setting(rule: entries.Rule, board: Board) -> Iterator[Note]:
    board.settings[rule.name] = rule.value
    yield from ()


@apply.register
def draft_card(card: entries.Card, board: Board) -> Iterator[Note]:
    """A later card takes the place of an earlier one, but Authorities add up."""
    held = board.crew[card.player].drafted.setdefault(card.type, [])
    if card.type != "authority":
        held.clear()
    held.append(card)
    yield from ()


@apply.register
def place_room(placed: entries.Room, board: Board) -> Iterator[Note]:
    room = board.room(placed.room)
    if placed.passages is not None:
        yield from _count_passages(room, placed.passages)
    if placed.origin:
        yield from _join(board.room(placed.origin), room)


@apply.register
def join_rooms(passage: entries.Passage, board: Board) -> Iterator[Note]:
    yield from _join(board.room(passage.room), board.room(passage.other))


@apply.register
def close_room(closing: entries.Close, board: Board) -> Iterator[Note]:
    yield from _close(board, board.room(closing.room))


@apply.register
def frame_scene(scene: entries.Scene, board: Board) -> Iterator[Note]:
    """Framing goes round the table, and a dead character's player keeps their turn."""
    due = board.next_framer
    if due and scene.framer not in (None, due.id):
        yield Hint("It was {name}’s turn to frame.", name=due.name)
    if board.endgame:
        yield Hint("The endgame has begun, so the epilogues are next.")
    number = len(board.scenes) + 1
    board.scenes.append(Scene(number, scene.framer or (due.id if due else None), scene.room))
    room = board.room(scene.room) if scene.room else None
    title = N_("Scene {number}", number=number)
    title = Message("{scene} · {room}", scene=title, room=room.name) if room else title
    board.place = Place(title, number)
    for player in scene.present or board.crew:
        board.crew[player].room = scene.room
    if room:
        yield from _check_spelling(board, room)
    yield from _remind_of_danger(room)


@apply.register
def tell_dream(dream: entries.Dream, board: Board) -> Iterator[Note]:
    """A dream settles one that is owed. Dreams can also be told freely."""
    dreamer = board.crew[dream.player]
    dreamer.dreams_owed = max(0, dreamer.dreams_owed - 1)
    yield from ()


@apply.register
def give_clue(clue: entries.Clue, board: Board) -> Iterator[Note]:
    """The first clue from another player earns the token on the Mystery card."""
    giver = board.crew[clue.giver]
    for owner in map(board.crew.__getitem__, clue.owners):
        mystery = owner.mystery
        if mystery.solved:
            yield Hint("{name}’s Mystery is already solved, and stays so.", name=owner.name)
        elif not mystery.clues:
            yield Moment(
                "first-clue",
                N_("The first clue to {name}’s Mystery", name=owner.name),
                (giver.id, owner.id),
            )
        mystery.clues.append(clue)
        if mystery.has_token and giver is not owner:
            mystery.has_token = False
            yield from _move_tokens(
                board, giver, +1, N_("first clue to {name}’s Mystery", name=owner.name)
            )


@apply.register
def solve_mystery(solution: entries.Solve, board: Board) -> Iterator[Note]:
    """The owner takes the token if it is still on the card, and closes a room."""
    owner = board.crew[solution.owner]
    mystery = owner.mystery
    if mystery.solved:
        yield Hint("{name}’s Mystery is already solved, so nothing changes.", name=owner.name)
        return
    if not mystery.clues:
        yield Hint("This Mystery has no clue yet.")
    mystery.solved = True
    yield Moment(
        "solved", N_("{name}’s Mystery is solved", name=owner.name), (solution.solver, owner.id)
    )
    if mystery.has_token:
        mystery.has_token = False
        yield from _move_tokens(board, owner, +1, N_("still on the Mystery card"))
    yield from _owe_closing(board, owner, solution.close)


@apply.register
def fulfil_fate(fate: entries.Fate, board: Board) -> Iterator[Note]:
    """The owner takes the token from the Fate card, and closes a room."""
    owner = board.crew[fate.player]
    if owner.fate_fulfilled:
        yield Hint("{name}’s Fate is already fulfilled, so nothing changes.", name=owner.name)
        return
    owner.fate_fulfilled = True
    yield Moment("fate", N_("{name}’s Fate is fulfilled", name=owner.name), (owner.id,))
    yield from _move_tokens(board, owner, +1, N_("from the Fate card"))
    yield from _owe_closing(board, owner, fate.close)


@apply.register
def die(death: entries.Death, board: Board) -> Iterator[Note]:
    member = board.crew[death.player]
    if not member.alive:
        yield Hint("{name}’s character is already dead, so nothing changes.", name=member.name)
        return
    member.alive, member.dreams_owed = False, 0
    yield Moment("death", N_("{name}’s character dies", name=member.name), (member.id,))
    yield from _owe_closing(board, member, death.close)


@apply.register
def say_phrase(phrase: entries.Phrase, board: Board) -> Iterator[Note]:
    """An offered token buys a revision; a refusal costs the narrator one."""
    invoker, narrator = board.crew[phrase.invoker], board.crew[phrase.narrator]
    if invoker is narrator:
        yield Hint("A ritual phrase is said to another player.")
    yield from _respect_refusal(board, narrator.id)
    if not isinstance(phrase, entries.Revision):
        return
    if phrase.refused:
        board.refuser = narrator.id
        yield from _move_tokens(board, narrator, -1, N_("refused to revise"))
        yield from _move_tokens(board, invoker, +1, N_("was refused"))
    elif phrase.offer:
        yield from _move_tokens(board, invoker, -1, N_("offered for a revision"))
        yield from _move_tokens(board, narrator, +1, N_("revised"))


@apply.register
def challenge(challenge: entries.Challenge, board: Board) -> Iterator[Note]:
    """The invoker takes a token from the supply. Then the actor picks from the answer line."""
    invoker, actor = board.crew[challenge.invoker], board.crew[challenge.actor]
    if invoker is actor:
        yield Hint("Nobody challenges their own character.")
    if not actor.alive:
        yield Hint("{name}’s character is dead.", name=actor.name)
    yield from _respect_refusal(board, actor.id)
    yield from _remind_of_danger(board.room_of(actor))
    free = None if challenge.skilled is None else challenge.skilled or challenge.slot - 1
    if free and free >= challenge.slot:
        yield Hint(
            "Slot {number} is not passed on the way, so the last one passed is free.", number=free
        )
        free = challenge.slot - 1
    yield from _move_tokens(board, invoker, +1, N_("for the challenge"))
    yield from _pick(board, actor, challenge.slot, free)


@apply.register
def declare_endgame(_: entries.Endgame, board: Board) -> Iterator[Note]:
    if board.endgame:
        yield Hint("The endgame has already begun.")


@apply.register
def ask_escape(escape: entries.Escape, board: Board) -> Iterator[Note]:
    """A pick at the usual cost, with no invoker, no free slot and no closing."""
    member = board.crew[escape.player]
    yield from _check_epilogue(board, escape, asked=member.asked_escape)
    if board.is_trapped(member) and not escape.kills:
        yield Hint("Nobody escapes without their Fate fulfilled and their Mystery solved.")
    yield from _pick(board, member, escape.slot)
    member.asked_escape = True
    if escape.kills and member.alive:
        member.alive, member.dreams_owed = False, 0
        yield Moment(
            "no-escape", N_("{name}’s character does not get out", name=member.name), (member.id,)
        )
    elif not escape.kills and (member.alive or escape.fate == "alive"):
        member.alive = True
        yield Moment("escape", N_("{name}’s character gets out", name=member.name), (member.id,))


@apply.register
def ask_ending(ending: entries.Ending, board: Board) -> Iterator[Note]:
    member = board.crew[ending.player]
    yield from _check_epilogue(board, ending, asked=member.asked_ending)
    if board.endgame and member.alive and not member.asked_escape:
        yield Hint("{name} has not asked about escaping yet.", name=member.name)
    yield from _pick(board, member, ending.slot)
    member.asked_ending = True


@apply.register
def join_late(joining: Join, board: Board) -> Iterator[Note]:
    """They join a room that someone is in. It is also the way back for someone who left."""
    member = board.crew[joining.player]
    if member.takes_part:
        yield Hint("{name} is already at the table.", name=member.name)
    elif rooms := list(board.groups):
        last = board.scenes[-1].room if board.scenes else None
        member.room = last if last in rooms else rooms[0]
    member.expected = member.left = False


@apply.register
def leave_early(leaving: entries.Leave, board: Board) -> Iterator[Note]:
    member = board.crew[leaving.player]
    if member.left:
        yield Hint("{name} has already left.", name=member.name)
    member.left, member.dreams_owed = True, 0
    board.closings_owed = [debtor for debtor in board.closings_owed if debtor is not member]


@apply.register
def dismiss(dismissal: entries.Dismiss, board: Board) -> Iterator[Note]:
    member = board.crew[dismissal.player] if dismissal.player else None
    if member is None:
        board.has_way_on = True
    elif dismissal.owed == "dream" and member.dreams_owed:
        member.dreams_owed -= 1
    elif dismissal.owed == "closing" and member in board.closings_owed:
        board.closings_owed.remove(member)
    else:
        yield Hint(
            N_("No dream was owed.") if dismissal.owed == "dream" else N_("No closing was owed.")
        )


@apply.register
def match_the_table(count: entries.Set, board: Board) -> Iterator[Note]:
    """A count that is corrected up from 0 never fell there, and takes its dream back."""
    amount = max(0, count.tokens)
    if count.player:
        member = board.crew[count.player]
        if amount and not member.tokens:
            member.dreams_owed = max(0, member.dreams_owed - 1)
        yield from _move_tokens(board, member, amount - member.tokens, N_("as on the table"))
    elif count.slot:
        before = list(board.answer_line)
        board.answer_line[count.slot - 1] = amount
        yield from _line_changes(before, board.answer_line)


def _remind_of_danger(room: Room | None) -> Iterator[Note]:
    if room and room.closed:
        yield Remark("{room} is closed: failure here usually kills.", room=room.name)


def _respect_refusal(board: Board, narrator: int) -> Iterator[Note]:
    if board.refuser == narrator:
        yield Hint("A narration that was refused a revision stands against every phrase but Cut.")
    board.refuser = None


def _check_epilogue(board: Board, question: entries.Epilogue, *, asked: bool) -> Iterator[Note]:
    member = board.crew[question.player]
    if board.endgame is None:
        yield Hint("The endgame has not begun.")
    if not member.alive:
        yield Hint("{name}’s character is dead, and has no epilogue.", name=member.name)
    elif asked:
        yield Hint("{name} has already asked this.", name=member.name)


def _begin_endgame(board: Board, *, declared: bool) -> Iterator[Note]:
    if board.at_table and not board.living:
        board.endgame = "all-dead"
    elif board.living and all(member.done for member in board.living):
        board.endgame = "characters"
    elif all(room.closed and room.unexplored == 0 for room in board.rooms.values()):
        board.endgame = "rooms"
    elif declared:
        board.endgame = "declared"
    else:
        if board.may_be_sealed:
            yield Remark("Every room is closed. If no passage is unexplored, declare the endgame.")
        return
    for member in board.crew.values():
        member.dreams_owed = 0
    yield Remark(ENDGAMES[board.endgame])
    yield Moment("endgame", N_("The endgame begins"))


# Tokens


def _move_tokens(board: Board, member: Crew, amount: int, because: str) -> Iterator[Note]:
    """A player who falls to 0 tokens is owed a dream."""
    held = member.tokens
    yield from _add_tokens(board, member, amount, because)
    if held and not member.tokens:
        yield from _owe_dream(board, member)


def _pick(board: Board, member: Crew, slot: int, free: int | None = None) -> Iterator[Note]:
    """Put a token on each slot that is passed, take what lies on the one picked, and slide up."""
    line, before, held = board.answer_line, list(board.answer_line), member.tokens
    passed = [number for number in range(1, slot) if number != free]
    for number in passed:
        line[number - 1] += 1
    yield from _add_tokens(board, member, -len(passed), N_("to reach slot {number}", number=slot))
    touched_zero = held and not member.tokens
    yield from _add_tokens(
        board, member, line.pop(slot - 1), N_("lying on slot {number}", number=slot)
    )
    line.append(0)
    yield from _line_changes(before, line)

    if len(passed) >= COSTLY:
        yield Moment(
            "costly-pick", N_("{name} pays dearly for an answer", name=member.name), (member.id,)
        )
    if touched_zero and not member.tokens:
        yield from _owe_dream(board, member)
    elif touched_zero and _may_dream(board, member) and board.keeps_tokens:
        yield Remark(
            "{name} touched 0 tokens, and may have a glimpse of a dream.", name=member.name
        )


def _line_changes(before: list[int], after: list[int]) -> Iterator[Change]:
    for number, (old, new) in enumerate(zip(before, after, strict=True), 1):
        if new != old:
            yield Change(
                f"slot.{number}",
                N_("Slot {number}", number=number),
                _tokens(new - old),
                new - old,
                new,
            )


def _add_tokens(board: Board, member: Crew, amount: int, because: str) -> Iterator[Note]:
    if -amount > member.tokens:
        if board.keeps_tokens:
            yield Hint(
                "{name} has {count} token and cannot pay {amount}, so stops at 0.",
                "{name} has {count} tokens and cannot pay {amount}, so stops at 0.",
                name=member.name,
                count=member.tokens,
                amount=-amount,
            )
        amount = -member.tokens
    if amount:
        member.tokens += amount
        yield Change(member.gauge, member.name, _tokens(amount), amount, member.tokens, because)


def _tokens(amount: int) -> str:
    return N_("token", "tokens", count=abs(amount))


def _may_dream(board: Board, member: Crew) -> bool:
    return member.alive and not member.left and board.endgame is None


def _owe_dream(board: Board, member: Crew) -> Iterator[Note]:
    if _may_dream(board, member):
        member.dreams_owed += 1
        if board.keeps_tokens:
            yield Remark("{name} is out of tokens, and is owed a dream.", name=member.name)


# The map


def _count_passages(room: Room, passages: int) -> Iterator[Note]:
    room.passages = passages
    if not 1 <= passages <= MOST_PASSAGES:
        yield Hint("A room has 1 to {most} passages.", most=MOST_PASSAGES)
    yield from _check_passages(room)


def _join(one: Room, other: Room) -> Iterator[Note]:
    """Joining two rooms uses one passage of each."""
    if one is other:
        yield Hint("{room} cannot lead to itself.", room=one.name)
    elif other.id not in one.neighbours:
        one.neighbours.append(other.id)
        other.neighbours.append(one.id)
        yield from _check_passages(one)
        yield from _check_passages(other)


def _check_spelling(board: Board, room: Room) -> Iterator[Note]:
    names = {each.id: each.name for each in board.rooms.values()}
    if first := respelt(names).get(room.id):
        yield Hint(
            "Is {room} the same room as {other}? Set-up can merge them.",
            room=room.name,
            other=names[first],
        )


def _owe_closing(board: Board, member: Crew, named: int | None) -> Iterator[Note]:
    """The owner closes a room. One that has not been named yet is owed."""
    owes = bool(board.open_rooms) and not member.left
    if owes:
        board.closings_owed.append(member)
    if named and (yield from _shut(board, board.room(named))):
        _settle(board, member if owes else None)


def _close(board: Board, room: Room) -> Iterator[Note]:
    if (yield from _shut(board, room)):
        if not board.closings_owed:
            yield Hint("No closing was owed.")
        _settle(board, next(iter(board.closings_owed), None))


def _shut(board: Board, room: Room) -> Generator[Note, None, bool]:
    if room.closed:
        yield Hint("{room} is already closed.", room=room.name)
        return False
    room.closed, board.has_way_on = True, False
    yield Remark("{room} closes.", room=room.name)
    return True


def _settle(board: Board, debtor: Crew | None) -> None:
    if not board.open_rooms:
        board.closings_owed.clear()
    elif debtor:
        board.closings_owed.remove(debtor)


def _check_passages(room: Room) -> Iterator[Note]:
    leads_to = N_("{count} room", "{count} rooms", count=len(room.neighbours))
    if room.passages is not None and len(room.neighbours) > room.passages:
        has = N_("{count} passage", "{count} passages", count=room.passages)
        yield Hint(
            "{room} has {passages}, and now leads to {rooms}.",
            room=room.name,
            passages=has,
            rooms=leads_to,
        )
    elif room.passages is None and len(room.neighbours) > MOST_PASSAGES:
        yield Hint(
            "A room has 1 to {most} passages. {room} leads to {rooms}.",
            most=MOST_PASSAGES,
            room=room.name,
            rooms=leads_to,
        )
