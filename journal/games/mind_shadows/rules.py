"""What each entry does in Mind Shadows. A rule never refuses an entry: it hints."""

import re
from collections.abc import Iterable, Iterator
from functools import singledispatch

from journal.core.arguments import Effect, bar_name
from journal.core.board import Hint, Moment, Note, Place, Remark
from journal.core.entries import Entry, Join
from journal.core.messages import N_, Message
from journal.core.settings import UNSET
from journal.games.mind_shadows import bars, count, entries, pile
from journal.games.mind_shadows.board import (
    SHADOW_ACTIONS,
    START_NEGATIVE,
    SUPER_POINTS,
    SUPER_POINTS_ON_ALL,
    SUPPORT_POINTS,
    Board,
    Outcome,
    PlayerBoard,
    ShadowBoard,
    Standing,
    Turn,
)

OUTCOMES: dict[Outcome, str] = {
    "won": N_("The match is won"),
    "lost": N_("The Shadow holds, this time"),
    "stopped": N_("The match is stopped"),
}
_NOT_POSITIVE = (*entries.NEGATIVE, *bars.NOT_EMOTIONS)
_PLAY = (entries.Event, entries.Attack, entries.PlayerCard, entries.Count)


def play(board: Board, entry: Entry) -> Iterator[Note]:
    is_play, turn = isinstance(entry, _PLAY), board.match.turn.number
    if not board.match.has_numbers and isinstance(entry, (*_PLAY, entries.Set)):
        yield from pile.play_without_numbers(board, entry)
        return
    if is_play:
        yield from _take_part(board)
    yield from apply(entry, board)
    if (shadow := board.match.shadow) and board.match.has_numbers:
        _note_standing(board, shadow, turn if is_play else None)
    yield from _follow_outcome(board)


def expect_latecomers(board: Board, log: Iterable[Entry]) -> None:
    for entry in log:
        if isinstance(entry, Join):
            board.expect(entry.player, True)


def bar_names(log: Iterable[Entry]) -> Iterator[str]:
    yield from (*entries.NEGATIVE, *bars.NOT_EMOTIONS, "shame", "joy")
    for entry in log:
        if isinstance(entry, entries.Rule) and entry.name == "positive-emotions":
            yield from _names_in(entry.value)
        yield from (effect.bar for effect in getattr(entry, "effects", ()))


@singledispatch
def apply(entry: Entry, board: Board) -> Iterator[Note]:
    """Narration and its like leave the boards as they are."""
    yield from ()


@apply.register
def change_setting(rule: entries.Rule, board: Board) -> Iterator[Note]:
    before, board.settings[rule.name] = board.settings[rule.name], rule.value
    if rule.name == "positive-emotions":
        bars.name_positives(board, _names_in(before), _names_in(rule.value))
    holders: list[PlayerBoard | ShadowBoard | None] = [*board.players.values(), board.shadow]
    bar = rule.name.removeprefix("max-")
    for holder in holders:
        if holder and bar in holder.bars:
            uncut = holder.bars[bar] + holder.cut_off.get(bar, 0)
            yield from bars.begin_at(board, holder, bar, uncut, N_("the end of the bar"))


@apply.register
def join_late(joining: Join, board: Board) -> Iterator[Note]:
    """They begin with a fresh board. The Shadow stays as strong as it is."""
    player = board.players[joining.player]
    if not player.expected:
        yield Hint("{name} is already at the table.", name=player.name)
    board.expect(player.id, False)


@apply.register
def mark_trail(reward: entries.Trail, board: Board) -> Iterator[Note]:
    board.trail[reward.position] = reward
    yield from ()


@apply.register
def take_roles(roles: entries.Roles, board: Board) -> Iterator[Note]:
    board.counter = roles.counter or board.counter
    board.storyteller = roles.storyteller or board.storyteller
    yield from ()


@apply.register
def give_power(gift: entries.Gift, board: Board) -> Iterator[Note]:
    if gift.giver == gift.receiver:
        yield Hint("A super power is given by another player.")
    if gift.text:
        board.players[gift.receiver].powers.append(gift.text)


@apply.register
def start_match(card: entries.Shadow, board: Board) -> Iterator[Note]:
    """The Shadow's emotion leaves the boards. A later Shadow adds what it finds there."""
    if not board.match.has_numbers and (board.shadow or board.finished):
        board.next_match()
    players, last, emotion = board.at_table, board.shadow, card.emotion or ""
    if len(players) not in (2, 3):
        yield Hint("The game is for two or three players.")
    base = 13 if len(players) >= 3 else 10
    found = [player.bars.get(emotion, 0) for player in players]
    for player in board.players.values():
        player.bars.pop(emotion, None)
    if last:
        if not board.finished:
            yield Hint("The last match had not ended.")
        level = base + (sum(found) if board.settings["next-level"] == "sum" else max([0, *found]))
        yield from _clear_table(board, last, card)
    else:
        level = base + 3
        board.match.stopped, board.match.declared = False, None
    shadow = board.match.shadow = ShadowBoard(card)
    for bar, usual, given in (
        ("level", level, card.level),
        ("significance", base, card.significance),
    ):
        yield from bars.begin_at(
            board, shadow, bar, usual if given is None else given, N_("to begin")
        )
    if last and players and not any(player.resistance for player in players):
        board.match.needs_resistance = True
        yield Remark("Nobody has Resistance left. Say where everyone starts from.")
    board.place = Place(N_("Match {number}", number=board.match.number), 0, board.match.number)


@apply.register
def read_field(read: entries.ShadowField, board: Board) -> Iterator[Note]:
    """A field's words may vary from one use to the next; its effect does not."""
    if board.shadow is None:
        yield Hint("There is no Shadow yet, so this field belongs to no card.")
        return
    field = board.shadow.fields[read.number]
    if field.effects and read.effects and read.effects != field.effects:
        yield Hint("Field {number} had another effect until now.", number=read.number)
    field.text = read.text or field.text
    field.is_private = "text" in read.private if read.text else field.is_private
    field.effects = read.effects or field.effects


@apply.register
def roll_event(event: entries.Event, board: Board) -> Iterator[Note]:
    turn, everyone = board.match.turn, board.at_table
    if turn.number == 1:
        yield Hint("The Storyteller does not roll on the first turn.")
    elif turn.rolled:
        yield Hint("The Storyteller has already rolled this turn.")
    turn.rolled = True
    if event.emotion:
        yield from _check_event_emotion(board, event.type, event.emotion)
        yield pile.put_on(board, event)
        yield from bars.land(board, +2, event.emotion, everyone, harms=event.type == "negative")
    elif event.type == "significance":
        yield from bars.land(board, +1, "significance", ())
    elif event.type == "gifts":
        yield Remark("Each player gives another a super power.")
    else:
        yield from bars.land(board, +1 if event.type == "boost" else -1, "resistance", everyone)


@apply.register
def attack(action: entries.Attack, board: Board) -> Iterator[Note]:
    """The Shadow acts three times a turn. A field moves nothing until its effect is known."""
    turn = board.match.turn
    turn.target, turn.attacks = action.target, turn.attacks + 1
    if turn.attacks > SHADOW_ACTIONS:
        yield Hint("The Shadow has already acted three times this turn.")
    effects: tuple[Effect, ...] = ()
    if card := action.card:
        effects = (card[1],)
        yield pile.put_on(board, action)
    elif board.shadow and action.field:
        effects = board.shadow.fields[action.field].effects
        if not effects:
            yield Hint(
                "What does field {number} do? Until it is known, it moves nothing.",
                number=action.field,
            )
    target = board.players[action.target]
    for effect in effects:
        harms = effect.amount > 0
        yield from bars.land(board, effect.amount, effect.bar, [target], harms=harms)


@apply.register
def play_card(card: entries.PlayerCard, board: Board) -> Iterator[Note]:
    turn, giver = board.match.turn, board.players[card.giver]
    turn.allowance = turn.allowance or {p.id: board.allowance(p) for p in board.players.values()}
    yield from _check_card(board, card)
    turn.played[giver.id] += 1
    turn.last_giver = giver.id
    board.match.written += card.new
    if isinstance(card, entries.Super) and card.text:
        giver.spent.add(card.text)
        if card.text in giver.powers:
            giver.powers.remove(card.text)
    yield pile.put_on(board, card)
    named = [player for player in board.players.values() if player.id == card.target]
    targets = board.at_table if card.target == "all" else named
    for effect in card.effects:
        yield from bars.land(board, effect.amount, effect.bar, targets)


@apply.register
def count_up(_: entries.Count, board: Board) -> Iterator[Note]:
    """Add up for each player and apply once. Then a Shadow at its highest level gains."""
    worked_out = count.work_out(board)
    for tally in worked_out.tallies:
        if tally.stopped:
            yield tally.stopped
        yield from bars.move(board, tally.player, "resistance", tally.total, tally.reasons)
    if count.sets_to_reward(board):
        board.match.rewarded = board.match.written // count.CARDS_IN_A_SET
    if board.shadow and worked_out.shadow_gains:
        if (highest := board.maximum("significance")) == board.shadow.bars["significance"]:
            yield Remark("Significance stops at {number}, the end of its bar.", number=highest)
        yield from bars.move(
            board, board.shadow, "significance", +1, N_("its level is at the highest")
        )
    if unset := worked_out.unset:
        yield Remark("Counted with no highest value set for {bars}.", bars=unset)
    board.match.turn = Turn(board.match.turn.number + 1)


@apply.register
def stop_match(_: entries.Stop, board: Board) -> Iterator[Note]:
    if board.finished:
        yield Hint("The match was already over.")
    board.match.stopped, board.match.declared = True, None


@apply.register
def continue_match(_: entries.Continue, board: Board) -> Iterator[Note]:
    if not board.match.stopped:
        yield Hint("The match had not been stopped.")
    board.match.stopped = False


@apply.register
def declare_outcome(said: entries.Outcome, board: Board) -> Iterator[Note]:
    if said.result == "stopped":
        yield from stop_match(entries.Stop(), board)
    else:
        board.match.declared = said.result


@apply.register
def read_off_the_pile(card: entries.PileCard, board: Board) -> Iterator[Note]:
    return pile.read_card(board, card)


@apply.register
def match_the_table(fact: entries.Set, board: Board) -> Iterator[Note]:
    """A marker that is put right earns nothing on the trail."""
    holder = board.shadow if fact.target == "shadow" else board.players[fact.target]
    if holder is None:
        yield Hint("There is no Shadow yet.")
        return
    if isinstance(holder, PlayerBoard):
        yield from bars.meet(board, fact.bar)
    if fact.bar in holder.bars:
        yield from bars.set_to(board, holder, fact.bar, fact.value, N_("as on the table"))
    elif fact.bar in entries.NEGATIVE:
        yield Hint(
            "{emotion} is the Shadow’s, and is not on the boards.", emotion=bar_name(fact.bar)
        )


def _take_part(board: Board) -> Iterator[Note]:
    """What holds for every move of a turn."""
    match = board.match
    if match.shadow is None:
        yield Hint("There is no Shadow yet.")
    elif match.outcome in ("won", "lost"):
        yield Hint("The match was already over.")
    elif match.stopped:
        yield Hint("The match had been stopped, and now goes on.")
    elif not match.shadow.card.emotion and not board.place.number:
        yield Hint("The Shadow has no emotion yet, so no emotion moves its level.")
    match.stopped = match.needs_resistance = False
    if (board.place.part, board.place.number) != (match.number, match.turn.number):
        form = N_("Match {match}, turn {number}") if match.number > 1 else N_("Turn {number}")
        title = Message(form, match=match.number, number=match.turn.number)
        board.place = Place(title, match.turn.number, match.number)


def _clear_table(board: Board, last: ShadowBoard, card: entries.Shadow) -> Iterator[Note]:
    """The last Shadow's emotion returns to the boards, unless it is played again."""
    board.next_match()
    returning = last.card.emotion
    for player in board.players.values():
        if returning and returning != card.emotion:
            order = ("resistance", *entries.NEGATIVE, *board.positives)
            values = {returning: 0, **player.bars}
            player.bars = {bar: values[bar] for bar in order if bar in values}
            back = list(
                bars.set_to(board, player, returning, START_NEGATIVE, N_("back on the board"))
            )
            yield from () if player.expected else back


def _names_in(setting: str) -> list[str]:
    """The emotions in a setting, with commas between them or else spaces."""
    names = re.split(r" ?, ?" if "," in setting else " ", setting)
    return [] if setting == UNSET else list(filter(None, names))


def _check_event_emotion(board: Board, roll: str, emotion: str) -> Iterator[Hint]:
    if roll == "negative" and emotion in board.positives:
        yield Hint("A negative event raises a negative emotion.")
    elif roll == "positive" and emotion in entries.NEGATIVE:
        yield Hint("A positive event raises a positive emotion.")
    elif emotion in board.positives and emotion not in board.leading_emotions():
        yield Hint("A positive event raises the emotion that leads on the Storyteller’s board.")


def _note_standing(board: Board, shadow: ShadowBoard, turn: int | None) -> None:
    """Keep the bars as they stood after each turn. A correction belongs to the last one played."""
    standings = board.match.standings
    if turn is None:
        turn = standings[-1].turn if standings else 0
    if standings and standings[-1].turn == turn:
        standings.pop()
    resistance = {player.id: player.bars["resistance"] for player in board.at_table}
    standings.append(Standing(turn, resistance, shadow.bars["level"], shadow.bars["significance"]))


def _follow_outcome(board: Board) -> Iterator[Note]:
    """The outcome follows from the boards as they stand, so a correction can reopen a match."""
    match = board.match
    outcome: Outcome | None = "stopped" if match.stopped else None
    if match.declared or not match.has_numbers:
        outcome = match.declared or outcome
    elif match.shadow and 0 in match.shadow.bars.values():
        outcome = "won"
    elif any(player.resistance for player in board.at_table):
        match.needs_resistance = False
    elif board.at_table and not match.needs_resistance:
        outcome = "lost"
    if outcome != match.outcome:
        match.outcome = outcome
        yield (
            Moment(outcome, OUTCOMES[outcome]) if outcome else Remark("The match is open again.")
        )


# What the rules ask of a card from a player's hand


def _check_card(board: Board, card: entries.PlayerCard) -> Iterator[Hint]:
    yield from _check_turn(board, card)
    if isinstance(card, entries.Support):
        yield from _check_support(board, card)
    else:
        yield from _check_super(board, card)
    if card.target == "shadow" and board.shadow:
        own = (board.shadow.card.emotion or "level", *board.shadow.bars)
        if any(effect.bar not in own for effect in card.effects):
            yield Hint("Only {emotion} moves this Shadow’s level.", emotion=bar_name(own[0]))


def _check_turn(board: Board, card: entries.PlayerCard) -> Iterator[Hint]:
    turn, giver = board.match.turn, board.players[card.giver]
    if giver.expected:
        yield Hint("{name} has not joined yet.", name=giver.name)
    elif not board.allowance(giver):
        yield Hint("{name} has a breakdown, and plays no cards.", name=giver.name)
    elif not board.cards_left(giver):
        yield Hint(
            "{name} has already played {count} card.",
            "{name} has already played {count} cards.",
            name=giver.name,
            count=turn.played[giver.id],
        )
    elif not turn.played and giver.id == turn.target and board.next_giver is not giver:
        yield Hint("A player who was not targeted goes first.")


def _check_support(board: Board, card: entries.Support) -> Iterator[Hint]:
    if card.target in (card.giver, "all"):
        yield Hint("A support card is for one other player, or against the Shadow.")
    points, lowers_a_positive, raises_a_negative = 0, False, False
    for effect in card.effects:
        points += abs(effect.amount)
        lowers_a_positive |= effect.amount < 0 and effect.bar not in _NOT_POSITIVE
        raises_a_negative |= effect.amount > 0 and effect.bar in entries.NEGATIVE
    if points != SUPPORT_POINTS:
        yield Hint("A support card moves {amount} points.", amount=SUPPORT_POINTS)
    if lowers_a_positive:
        yield Hint("A support card never lowers a positive emotion.")
    if len(card.effects) > 1 and raises_a_negative:
        yield Hint("Points that are split lower negative emotions or raise positive ones.")
    if card.new and len(card.effects) == 1:
        written = (card.giver, card.effects[0].bar)
        if written in board.match.turn.written:
            yield Hint("A player writes at most one card for each emotion in a turn.")
        board.match.turn.written.add(written)


def _check_super(board: Board, card: entries.PlayerCard) -> Iterator[Hint]:
    points = SUPER_POINTS_ON_ALL if card.target == "all" else SUPER_POINTS
    if [abs(effect.amount) for effect in card.effects] != [points]:
        yield Hint(
            "A super power moves one emotion: by {one} on one target, or by {all} on everyone.",
            one=SUPER_POINTS,
            all=SUPER_POINTS_ON_ALL,
        )
    giver = board.players[card.giver]
    if card.text in giver.spent and card.text not in giver.powers:
        yield Hint("A card is used once.")
