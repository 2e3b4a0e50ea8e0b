"""The play screen: the steps of a turn, above the boards whose bars are the buttons."""

from dataclasses import dataclass
from functools import partial

from journal.core.replay import Played
from journal.core.screen import (
    Button,
    Labelled,
    Lead,
    Link,
    Opener,
    Screen,
    Tap,
    Viewer,
    short_name,
)
from journal.core.text import counted, listed, shorten
from journal.games.mind_shadows import entries, hand, steps
from journal.games.mind_shadows.bars import SUPER_POWER_PAST
from journal.games.mind_shadows.board import (
    SHADOW_ACTIONS,
    START_RESISTANCE,
    Board,
    PlayerBoard,
    ShadowBoard,
)
from journal.games.mind_shadows.recap import figures
from journal.recap.language import N_, Language, language_of
from journal.recap.story import Figure

FULL = 6
"""How many grades of filling a bar is drawn with."""
_ENDINGS = {
    "won": N_("Together, you won the match."),
    "lost": N_("The Shadow held, this time. You faced it together."),
    "stopped": N_("You stopped here, and that is fine."),
}


@dataclass(frozen=True)
class Bar:
    label: str
    value: int | None
    """None while the table has switched the bars off."""
    filled: int
    """From 0 to `FULL`."""
    is_positive: bool = False
    is_at_end: bool = False
    plays: Button | None = None
    """What a tap on it does in the players' step."""


@dataclass(frozen=True)
class Row:
    """One board: a player's or the Shadow's."""

    name: Labelled
    bars: tuple[Bar, ...]
    explained: Link
    resistance: Bar | None = None


@dataclass(frozen=True, kw_only=True)
class MatchScreen(Screen):
    turn: steps.Steps | None
    interlude: Lead | None
    """Takes the place of the turn's steps before a match and after it."""
    shadow: Row | None
    players: tuple[Row, ...]
    played: Played[Board]

    @property
    def chart(self) -> Figure | None:
        """Drawn only for a screen that has room for it."""
        return figures.resistance(self.played) if self.played.board.keeps_bars else None

    @property
    def next_up(self) -> str:
        """Where the turn was left."""
        board, turn = self.played.board, self.played.board.match.turn
        if self.interlude:
            return self.interlude.text
        if board.step == "players":
            left = (p for p in board.at_table if board.cards_left(p))
            return (
                listed(f"{p.name} has {counted(board.cards_left(p), 'card')} to play" for p in left)
                + "."
            )
        return {
            "storyteller": "The Storyteller rolls.",
            "shadow": f"The Shadow has {counted(SHADOW_ACTIONS - turn.attacks, 'action')} left.",
            "count": "The count ends the turn.",
        }[board.step]


def screen(played: Played[Board], viewer: Viewer) -> MatchScreen:
    board, match = played.board, played.board.match
    interlude = _interlude(board, viewer, language_of(played.session))
    rows = _Rows(board, hand.givers(board, viewer)[:1] if not interlude else [])
    shadow = board.shadow if match.has_numbers else None
    return MatchScreen(
        title=_title(board),
        subtitle=_name(board.shadow) if board.shadow else "",
        leads=tuple(_leads(board, viewer)),
        turn=None if interlude else steps.steps(played, viewer),
        interlude=interlude,
        shadow=rows.of_shadow(shadow) if shadow else None,
        players=tuple(map(rows.of_player, board.at_table if match.has_numbers else ())),
        played=played,
        dialogs=partial(steps.dialogs, played, viewer),
    )


def _title(board: Board) -> str:
    match = board.match
    if board.finished:
        return "After the match"
    if not match.has_numbers:
        return board.place.title
    if not match.shadow:
        return "Before the match"
    return f"{f'Match {match.number}, turn' if match.number > 1 else 'Turn'} {match.turn.number}"


def _name(shadow: ShadowBoard) -> str:
    """Not a private one, even for its owner: the whole table sees a screen."""
    return "" if "text" in shadow.card.private else shorten(shadow.card.text, 80)


def _leads(board: Board, viewer: Viewer) -> list[Lead]:
    shadow, match = board.shadow, board.match
    if not shadow or shadow.card.emotion or board.finished or not match.has_numbers:
        return []
    choose = Link("Choose", "setup.setup", {"step": "shadow"}, weight="main")
    return [Lead("The Shadow has no emotion yet.", (choose,) * viewer.is_secretary_or_host, True)]


def _interlude(board: Board, viewer: Viewer, _: Language) -> Lead | None:
    match, more = board.match, Opener("More", "more", key="o", weight="quiet")
    own: list[Button] = []
    if match.outcome:
        text = _(_ENDINGS[match.outcome])
        shared = [Link("Reflect together", "reflection.overview", weight="main")]
        shared += [Link("Story", "story.read")]
        own += [Tap("Go on with the match", (entries.Continue(),))] * (match.outcome == "stopped")
        own += [Link("Face another Shadow", "setup.setup", {"step": "shadow"})]
    elif not match.has_numbers:
        text, shared = f"{counted(len(match.pile), 'card')} from the paper pile so far.", []
        own += [Link("Go on with the pile", steps.PAPER_PILE, weight="main")]
    elif not match.shadow:
        text, shared = _("Give each other your super powers, and choose a Shadow to face."), []
        own += [Link("Set up the match", "setup.setup", {"step": "powers"}, weight="main")]
        own += [Link("Enter a paper pile", steps.PAPER_PILE)]
    elif match.needs_resistance:
        names = listed(player.name for player in board.at_table)
        text, shared = f"{names} have no Resistance left. Where does everyone start?", []
        own += [_start_from(board, value) for value in (START_RESISTANCE, START_RESISTANCE // 2)]
        own += [Link("Other numbers", "mending.numbers")]
    else:
        return None
    return Lead(text, (*shared, *(own if viewer.is_secretary_or_host else ()), more))


def _start_from(board: Board, value: int) -> Tap:
    corrections = (entries.Set(target=p.id, bar="resistance", value=value) for p in board.at_table)
    is_usual = value == START_RESISTANCE
    return Tap(f"Start from {value}", tuple(corrections), weight="main" if is_usual else "usual")


@dataclass(frozen=True)
class _Rows:
    board: Board
    givers: list[PlayerBoard]
    """Empty if this device can play no card now."""

    def of_shadow(self, shadow: ShadowBoard) -> Row:
        start = self.board.match.standings[0]
        usual = {"level": start.level + FULL, "significance": start.significance + FULL}
        bars = tuple(
            self._bar(bar, value, usual[bar], self._card(shadow, bar))
            for bar, value in shadow.bars.items()
        )
        name = Labelled("The Shadow", note=(shadow.card.emotion or "").capitalize())
        return Row(name, bars, _explained("The Shadow", "shadow.level"))

    def of_player(self, player: PlayerBoard) -> Row:
        board = self.board
        is_voice = board.shadow and board.shadow.card.voice == player.id
        is_down = not player.resistance and board.keeps_bars
        note = "Breakdown" if is_down else "Voice" if is_voice else ""
        bars = tuple(
            self._bar(bar, value, SUPER_POWER_PAST, self._card(player, bar))
            for bar, value in player.emotions.items()
        )
        resistance = self._bar("resistance", player.resistance, 2 * START_RESISTANCE, None)
        return Row(
            Labelled(short_name(board.roster, player.id), note=note, player=player.id),
            bars,
            _explained(player.name, f"{player.id}.resistance"),
            resistance if resistance.value is not None else None,
        )

    def _bar(self, bar: str, value: int, usual_end: int, plays: Button | None) -> Bar:
        is_positive = bar == "resistance" or bar in self.board.positives
        if not self.board.keeps_bars:
            return Bar(bar.capitalize(), None, 0, is_positive, plays=plays)
        end = self.board.maximum(bar)
        filled = min(FULL, -(-value * FULL // (end or usual_end)))
        return Bar(bar.capitalize(), value, filled, is_positive, value == end, plays)

    def _card(self, holder: PlayerBoard | ShadowBoard, bar: str) -> Button | None:
        if not self.givers:
            return None
        return hand.on_bar(self.board, self.givers[0], holder, bar)


def _explained(who: str, gauge: str) -> Link:
    return Link(f"{who}: how the numbers came about", "mending.numbers", {"why": gauge})
