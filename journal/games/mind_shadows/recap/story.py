"""The story of an evening of Mind Shadows: the players, each match as a pile, how they coped."""

from itertools import groupby

from journal.core.entries import Join, Scene
from journal.core.replay import Played, PlayedEntry
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board, Match
from journal.games.mind_shadows.recap import cards, coping, dossiers, figures, margin, short_recap
from journal.games.mind_shadows.recap.passages import Teller
from journal.games.mind_shadows.recap.subjects import stand_in
from journal.recap import cast
from journal.recap.folding import Fact
from journal.recap.manuscript import LONGEST_TITLE, Manuscript
from journal.recap.phrases import excerpt, words
from journal.recap.story import Chapter, Depth, Heading, Passage, Source

PREMISE = (
    "In Mind Shadows a few people who trust each other give a trouble a name and a voice, and "
    "face it together. That trouble is the Shadow. It stirs hard feelings, which wear the players "
    "down. They answer with cards that say how they would support one another, and with super "
    "powers: real strengths that the others see in them."
)
NUMBERS = (
    "A player’s Resistance is the strength that they have left. The Shadow is overcome when its "
    "level or its Significance falls to nothing."
)


def tell(played: Played[Board], depth: Depth) -> list[Chapter]:
    board, roster, steps = played.board, played.session.roster, played.steps
    book = Manuscript(roster, depth, played)
    if depth == "keepsake":
        short_recap.write(book, played)
        return book.chapters

    given = list(filter(_is_first_gift, steps))
    gifts = [step.entry for step in given if isinstance(step.entry, entries.Gift)]
    book.begin("Around the table", part="opening", holds="cast")
    body = _Body(book, board)
    has_numbers = body.has_numbers and any(match.standings for match in board.matches)
    book.remark("premise", f"{PREMISE} {NUMBERS}" if has_numbers else PREMISE)
    players = (dossiers.player_card(board, roster, gifts, p, given) for p in board.players)
    book.add(*(card for card in players if card.rows or card.subtitle))
    book.add(*cast.passages(cast.unplayed(roster, steps)))

    told = (step for step in steps if not _is_first_gift(step))
    for part, group in groupby(told, lambda step: step.place.part):
        if part:
            body.write_match(board.matches[part - 1], list(group))
        else:
            book.begin("Before the first turn")
            body.write_turn(list(group))
    if not any(step.place.part for step in steps):
        book.begin("The story so far", part="close")
        book.remark("prose", "No Shadow has been put on the table yet.")
    coping.write(book, steps)
    return book.chapters


def _is_first_gift(step: PlayedEntry) -> bool:
    """The strengths that were given before any turn are shown with the players."""
    return isinstance(step.entry, entries.Gift) and step.place.part <= 1 and not step.place.number


class _Body:
    """The matches, turn by turn."""

    def __init__(self, book: Manuscript, board: Board) -> None:
        self.book = book
        self.board = board
        self.is_full = book.depth == "full"
        self.teller = Teller(book.roster, repeats=self.is_full)
        self.has_numbers = book.depth != "story" and board.keeps_bars
        self.on_the_card: set[Source] = set()

    def write_match(self, match: Match, steps: list[PlayedEntry]) -> None:
        book = self.book
        self._begin_match(match, steps)
        standings = {standing.turn: standing for standing in match.standings}
        for turn, group in groupby(steps, lambda step: step.place.number):
            told = list(group)
            book.add(Heading(f"Turn {turn}", told[0].place) if turn else None)
            self.write_turn(told)
            if self.has_numbers and turn in standings and (turn or self.is_full):
                book.remark("tally", margin.tally(book.roster, standings[turn]))
        book.remark("outcome", dossiers.outcome(match))
        if self.board.keeps_bars:
            book.add(figures.match_chart(book.roster, match))

    def write_turn(self, steps: list[PlayedEntry]) -> None:
        """The Shadow's attacks are told together, and so are the players' cards."""
        book = self.book
        book.retell(steps[0].place)
        for kind, group in groupby(steps, self._kind):
            run = list(group)
            for step in run:
                self.teller.read(step)
            told = [step for step in run if not book.claims(step)]
            if kind == "cards":
                won = next((at for at, step in enumerate(told) if step.has_moment("won")), 0)
                self._cards(told[:won])  # what led to the winning card is told before it
                self._cards(told[won:])
            elif told and isinstance(told[0].entry, entries.Attack):
                attacks = [(s.entry, s) for s in told if isinstance(s.entry, entries.Attack)]
                notes = self._mechanics(told[0]) if self.is_full else []
                book.tell_together(told, self.teller.attacks(attacks), notes)
            elif told:
                self._other(told[0])
            for line in filter(None, map(self.teller.aftermath, told)):
                book.add(Passage("turning", [line]))

    def _kind(self, step: PlayedEntry) -> object:
        """Equal for the entries that are told together."""
        if cards.face_of(step):
            return "cards"
        is_attack = isinstance(step.entry, entries.Attack) and not self.is_full
        return ("attack", getattr(step.entry, "target", 0)) if is_attack else step.record.id

    def _begin_match(self, match: Match, steps: list[PlayedEntry]) -> None:
        book, which = self.book, stand_in(match.number, len(self.board.matches))
        named = next((s for s in filter(words, steps) if isinstance(s.entry, entries.Shadow)), None)
        name = named.entry.text.strip() if named else ""
        if named and name != which and excerpt(name, LONGEST_TITLE) == name:
            book.begin(name, which)
            book.chapter.source = Source(named.record.id)
        else:
            book.begin(which)
            book.add(Passage("lede", [words(named)]) if named and name != which else None)
        if match.shadow:
            with_effects = self.has_numbers and match.has_numbers
            card = dossiers.shadow_card(
                book.roster, match.shadow, with_effects=with_effects, steps=steps
            )
            book.add(card if card.rows or card.subtitle or match.shadow.card.emotion else None)
            runs = (run for row in card.rows for run in row.line if not isinstance(run, str))
            self.on_the_card = {run.source for run in runs if run.source}

    def _cards(self, steps: list[PlayedEntry]) -> None:
        """Those with words lie side by side. The others follow them, in a sentence."""
        faces = [face for step in steps if (face := cards.face_of(step))]
        blank = [] if self.is_full else [face for face in faces if face.is_blank]
        known = [face for face in faces if not (blank and face.is_blank)]
        for face in known if self.is_full else sorted(known, key=lambda face: face.is_wordless):
            step, roster = face.step, self.book.roster
            notes = self._mechanics(step)
            if face.is_wordless:
                self.book.fold(step, cards.fact(face, roster), notes * self.is_full)
            else:
                self.book.lay(step, cards.laid(face, roster, with_purpose=not notes), notes)
        if blank:
            count = Passage("folded", [(cards.count_of(blank, follows_others=bool(known)),)])
            self.book.tell_together([face.step for face in blank], count)

    def _other(self, step: PlayedEntry) -> None:
        book, entry = self.book, step.entry
        telling: Passage | Fact = Passage("prose", [words(step)])
        if isinstance(entry, entries.Event):
            telling = self.teller.event(entry, step)
        elif isinstance(entry, entries.Gift):
            telling = self.teller.gift(entry, step)
        elif isinstance(entry, Join) and not words(step):
            telling = Fact(book.roster.name(entry.player), "joined the table")
        elif isinstance(entry, Scene) and (title := excerpt(entry.heading, LONGEST_TITLE)):
            book.add(Heading(title, source=Source(step.record.id, "heading")))
            book.add(Passage("lede", [words(step, "heading")]) if title.endswith("…") else None)
        elif isinstance(entry, entries.Shadow) or Source(step.record.id) in self.on_the_card:
            telling = Passage("prose", [])
        elif isinstance(entry, entries.ShadowField) and words(step):
            telling = Passage("record", [("A field of the Shadow’s card read: ", *words(step))])
        notes = self._mechanics(step) if self.is_full else []
        if isinstance(telling, Fact):
            book.fold(step, telling, notes)
        else:
            book.tell(step, telling, notes)

    def _mechanics(self, step: PlayedEntry) -> list[str]:
        """Outside the full record only a card has any: the tally shows where the rest led."""
        if self.is_full and isinstance(step.entry, entries.PileCard):
            return [*map(str, step.entry.effects)]
        if not self.has_numbers:
            return []
        if self.is_full:
            return [*map(str, step.changes), *step.remarks]
        return margin.moved(step, len(self.board.players))
