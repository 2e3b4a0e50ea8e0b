"""The story of a game aboard the ship: the job, a chapter for each scene, and the epilogues.

The story names characters, and the margin names players.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from journal.core.entries import Entry, Join
from journal.core.replay import PlayedEntry
from journal.core.text import signed
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.recap import figures, timeline
from journal.games.among_shadows.recap.crew import Crew
from journal.recap.language import N_
from journal.recap.narrate import Manuscript, other_characters, quotation, weave, words
from journal.recap.story import Line, Passage, Runs, Words, joined, plain, walk

PREMISE = N_(
    "The year is 2515. Above Kepler 438b hangs the Alecto, a research ship with twenty people "
    "aboard, and the Akitsushima Corporation can no longer raise it. Every hail brings back "
    "one recording, played again from the top. The corporation has hired a small freelance ship, "
    "the Snake Doctor, to dock, go in, and find out why."
)
RULES = N_(
    "Each who goes in brings a Mystery to be solved, and a Fate that is meant to come true. As "
    "that happens the ship’s rooms close, and in a closed room a mistake usually kills. "
    "Something else is aboard: the Creature, which is known only by its traces."
)
FEWEST_ON_FILE = 3
"""Unless one Mystery has this many clues and answers, the case files only repeat the story."""
_ANSWERS: dict[entries.Answer, tuple[str, str]] = {
    "yes-and": (N_("{name} succeeds, and more comes of it."), N_("Yes, and more comes of it.")),
    "yes": (N_("{name} succeeds."), N_("Yes.")),
    "yes-but": (N_("{name} succeeds, but at a cost."), N_("Yes, but at a cost.")),
    "perhaps": (N_("For {name} it could go either way."), N_("Perhaps.")),
    "no-but": (N_("{name} fails, but not all is lost."), N_("No, but not all is lost.")),
    "no": (N_("{name} fails."), N_("No.")),
    "no-and": (N_("{name} fails, and things get worse."), N_("No, and things get worse.")),
}
"""What an answer card says of an attempt, and what it replies to a question."""
_STYLES = {"dream": "dream", "escape": "epilogue", "ending": "epilogue"}


def tell(book: Manuscript[Board]) -> None:
    _, board, crew = book.language, book.board, Crew(book.played)
    book.begin(_("The job"), part="opening")
    book.remark("premise", _(PREMISE))
    book.remark("rules", _(RULES))
    book.begin(_("The crew"), part="opening", holds="cast")
    cards = [crew.dossier(player) for player in board.crew]
    if any(card.rows or card.subtitle for card in cards):
        book.add(*cards)
    book.add(*other_characters(_, book.roster, crew.steps))
    if board.keeps_map and len(board.rooms) > 1:
        book.begin(_("The ship"), part="opening", holds="figures")
        book.add(figures.ship_map(board, _))

    _Scenes(book, crew).write()

    if not board.finished:
        book.begin(_("The story so far"), part="close")
        book.remark("prose", crew.still_open() if board.scenes else _("Nothing has happened yet."))
    files = [file for file in map(crew.case_file, board.crew) if file.rows]
    retold = {e for b in walk(book.sections) if isinstance(b, Passage) for e in b.covers}
    runs = (run for file in files for row in file.rows for run in row.runs)
    on_file = {run.source.entry for run in runs if isinstance(run, Words) and run.source}
    if on_file & retold or any(len(file.rows) >= FEWEST_ON_FILE for file in files):
        book.begin(_("The case files"), part="close", holds="files")
        book.add(timeline.mysteries(book.played), *files)


class _Scenes:
    """Only a Fate, a solution and a death stand apart. What has no words is left to the margin."""

    def __init__(self, book: Manuscript[Board], crew: Crew) -> None:
        self.book, self.crew, self.short = book, crew, crew.short

    def write(self) -> None:
        book, _ = self.book, self.book.language
        for place, group in groupby(self.crew.steps, lambda step: step.place):
            steps = list(group)
            ends = (n for n, step in enumerate(steps) if isinstance(step.entry, entries.Epilogue))
            end = next(ends, len(steps))
            if place.number:
                self._begin_scene(steps[:end])
            else:
                book.begin(_("To begin with"))
                book.enter(place)
            for step in steps[bool(place.number) : end]:
                self._tell(step)
            if steps[end:]:
                self._epilogues(steps[end:])

    def _begin_scene(self, steps: list[PlayedEntry]) -> None:
        book, _, step = self.book, self.book.language, steps[0]
        scene = book.board.scenes[step.place.number - 1]
        section = book.begin_scene(step, book.roster.rooms[scene.room] if scene.room else "")
        present = step.entry.present if isinstance(step.entry, entries.Scene) else ()
        asked = words(step, "prompt", cited=True)
        setting = joined(
            (_("With {names}.", names=_.listed(map(self.crew.name, present))),) if present else (),
            weave(_("The prompt: {words}"), words=asked) if asked else (),
        )
        section.blocks[:0] = [Passage("present", [Line(setting)])] if setting else []
        if book.depth != "story" and scene.framer:
            section.margin.append(_("Framed by {name}", name=book.roster.name(scene.framer)))
        if book.depth == "margin" and book.board.keeps_tokens and (moved := _tokens(steps)):
            section.margin.append(_("Tokens: {changes}", changes=moved))
        book.tell(step, words(step), notes=[*map(_, step.remarks)] if book.is_full else ())

    def _epilogues(self, steps: list[PlayedEntry]) -> None:
        """Give each character one paragraph. Any other line stays with the one before it."""
        book, player = self.book, 0
        book.begin(book.language("Epilogues"))
        by_player: dict[int, list[PlayedEntry]] = {}
        for step in steps:
            player = step.entry.player if isinstance(step.entry, entries.Epilogue) else player
            by_player.setdefault(0 if book.is_full else player, []).append(step)
        for own in by_player.values():
            book.end_paragraph()
            for step in own:
                self._tell(step)

    def _tell(self, step: PlayedEntry) -> None:
        book, _, entry, notes = self.book, self.book.language, step.entry, [*self._notes(step)]
        if isinstance(entry, entries.Card | entries.Bond):
            if book.is_full and isinstance(entry, entries.Card) and not self.crew.holds(entry):
                self._first_told(step, words(step))
            elif not entry.text:
                book.tell(step)
        elif turn := self._turn(step):
            book.set_apart(step, turn, notes)
        elif isinstance(entry, entries.Say):
            own = self.short[entry.player] if entry.player else ""
            who, said = words(step, "speaker", "title") or weave("{n}", n=own), quotation(_, step)
            told = weave(_("{name}: {words}"), name=who, words=said) if who and said else said
            book.tell(step, told, speaker=plain(who), notes=notes)
        else:
            book.tell(step, *self._told(step), notes=notes, style=_STYLES.get(entry.kind, "prose"))
        if book.is_full and (ousted := self.crew.ousted.get(step.record.id)):
            self._first_told(step, (Words(ousted),))

    def _first_told(self, step: PlayedEntry, told: Runs) -> None:
        if told:
            message = self.book.language("First told as: {words}")
            self.book.add(Passage("record", [Line(weave(message, words=told), (step.record.id,))]))

    def _turn(self, step: PlayedEntry) -> Passage | None:
        _, crew = self.book.language, self.crew
        match step.entry:
            case entries.Solve(owner=player):
                style, title = "solution", _("{name}’s Mystery is solved.", name=self.short[player])
                card = crew.card(player, "mystery", cited=True)
            case entries.Fate(player=player):
                style, title = "fate", _("{name}’s Fate comes true.", name=self.short[player])
                card = crew.card(player, "fate", cited=True)
            case entries.Death(player=player):
                style, title, card = "death", _("{name} dies.", name=crew.name(player)), ()
            case _:
                return None
        return Passage(style, [Line(words(step))], (title.removesuffix("."), *card), is_turn=True)

    def _told(self, step: PlayedEntry) -> tuple[Runs | str, ...]:
        _, told = self.book.language, words(step)
        match step.entry:
            case entries.Dream(player=player) if told:
                return _("{name} dreams.", name=self.short[player]), told
            case entries.Challenge() as challenge if challenge.words():
                return self._challenge(step, challenge)
            case entries.Epilogue() as last:
                return self.crew.epilogue(last, self.crew.name(last.player)), told
        return (told,)

    def _challenge(self, step: PlayedEntry, entry: entries.Challenge) -> tuple[Runs | str, ...]:
        """Tell the attempt before its result. With no stakes or question, the words are that."""
        _, name = self.book.language, self.short[entry.actor]
        stakes, detail = words(step, "stakes"), words(step, "detail")
        question = words(step, "question", "question", cited=True)
        result = _(_ANSWERS[entry.answer][bool(question)], name=name) if entry.answer else ""
        if not (stakes or question):
            return words(step), result, detail
        at_stake = weave(_("At stake: {words}"), words=stakes) if stakes else ()
        return at_stake, question, result, detail, words(step)

    def _notes(self, step: PlayedEntry) -> Iterator[str]:
        """Reminders for the secretary are in the full record alone."""
        book, _, entry = self.book, self.book.language, step.entry
        if book.is_full:
            yield _(entry.headline(book.roster))
            yield from (_(change.said) for change in step.changes if book.board.keeps_tokens)
            yield from map(_, step.remarks)
            return
        yield from self._noted(entry)
        for room in (book.roster.rooms[room] for room in entry.rooms()):
            if f"{room} closes." in step.remarks:
                yield _("{room} closes.", room=room)

    def _noted(self, entry: Entry) -> Iterator[str]:
        _, name = self.book.language, self.book.roster.name
        match entry:
            case entries.Challenge(actor=actor, answer=answer):
                note = _("{giver} challenges {name}.", giver=name(entry.invoker), name=name(actor))
                yield f"{note} {_(_ANSWERS[answer][1])}" if answer else note
            case entries.Phrase():
                yield _(entries.Phrase.headline(entry, self.book.roster))
            case entries.Clue(giver=giver, owners=owners):
                whose = _.listed(map(name, owners))
                yield _("A clue from {giver} for {names}", giver=name(giver), names=whose)
            case entries.Solve(solver=solver):
                yield _("Solved by {name}", name=name(solver))
            case entries.Creature():
                yield _("The Creature leaves its trace.")
            case entries.Dream(player=player) if not entry.text:
                yield _("{name} dreams.", name=self.short[player])
            case Join(player=player):
                yield _("{name} joined the table.", name=name(player))
            case entries.Leave(player=player):
                yield _("{name} left the table.", name=name(player))


def _tokens(steps: list[PlayedEntry]) -> str:
    """List what each player gained or lost in a scene."""
    totals: Counter[str] = Counter()
    for change in (change for step in steps for change in step.changes):
        if not change.gauge.startswith("slot."):
            totals[change.who] += change.amount
    return ", ".join(f"{who} {signed(amount)}" for who, amount in totals.items() if amount)
