"""How each kind of entry is told. The story names characters; the margin names players."""

from functools import singledispatchmethod

from journal.core.entries import Entry
from journal.core.replay import PlayedEntry
from journal.core.text import listed
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.recap import answers
from journal.games.among_shadows.recap.drafted import Drafted
from journal.games.among_shadows.recap.naming import short_names
from journal.recap.folding import Fact
from journal.recap.phrases import continued, is_fragment, joined, speech, words
from journal.recap.story import Line, Passage

NO_ANSWER = "(The answer is not given here.)"


class Teller:
    """An entry with words, or one that turns the story, is a passage. Any other is a fact."""

    def __init__(self, board: Board, steps: list[PlayedEntry]) -> None:
        self.board = board
        self.short = short_names(board.roster, steps)
        self.who = board.roster.character
        self.drafted = Drafted(board, steps)

    @singledispatchmethod
    def telling(self, entry: Entry, step: PlayedEntry) -> Passage | Fact:
        """Narration, and whatever words any other entry was given."""
        return Passage("prose", [words(step)])

    @telling.register
    def _speech(self, said: entries.Say, step: PlayedEntry) -> Passage | Fact:
        who = words(step, "speaker", "title") or (self.short[said.player] if said.player else "")
        return Passage("speech", [speech(who, step)])

    @telling.register
    def _trace(self, _: entries.Creature, step: PlayedEntry) -> Passage | Fact:
        if told := words(step):
            return Passage("trace", [told], ("A trace of the Creature",))
        return Fact("The Creature", "leaves its trace")

    @telling.register
    def _dream(self, dream: entries.Dream, step: PlayedEntry) -> Passage | Fact:
        who, told = self.short[dream.player], words(step)
        return Passage("dream", [told], (f"{who} dreams",)) if told else Fact(who, "dreams")

    @telling.register
    def _clue(self, clue: entries.Clue, step: PlayedEntry) -> Passage | Fact:
        questions = [self.drafted.question(owner) for owner in clue.owners]
        whose = listed(f"{self.short[owner]}’s" for owner in clue.owners)
        which = f"to {whose} {'Mysteries' if clue.owners[1:] else 'Mystery'}"
        if told := words(step):
            asked = (run for question in questions for run in question)
            return Passage("clue", [told], (f"A clue {which}", *asked))
        asked_for: Line = (" (", *joined(*questions), ")") if any(questions) else ()
        return Fact("A clue turns up", (which, *asked_for), "Clues turn up")

    @telling.register
    def _solution(self, solution: entries.Solve, step: PlayedEntry) -> Passage | Fact:
        owner = solution.owner
        label = (f"{self.short[owner]}’s Mystery is solved", *self.drafted.question(owner))
        return Passage("solution", [words(step) or (NO_ANSWER,)], label)

    @telling.register
    def _fate(self, fate: entries.Fate, step: PlayedEntry) -> Passage | Fact:
        label = (f"{self.short[fate.player]}’s Fate comes true", *self.drafted.fate(fate.player))
        return Passage("fate", [words(step)], label)

    @telling.register
    def _death(self, death: entries.Death, step: PlayedEntry) -> Passage | Fact:
        return Passage("death", [words(step)], (f"{self.who(death.player)} dies",))

    @telling.register
    def _challenge(self, challenge: entries.Challenge, step: PlayedEntry) -> Passage | Fact:
        is_told = bool(words(step)) and not is_fragment(challenge.text)
        attempt = answers.attempt(self.short[challenge.actor], challenge.answer, is_told=is_told)
        stakes, detail = words(step, "stakes", "clause"), words(step, "detail")
        question = words(step, "question", "question", cited=True)
        if not (stakes or question or detail):
            told = Passage("attempt", [continued(str(attempt), step)])
            return told if words(step) else attempt
        if question:
            answered = joined(
                question, (answers.reply(challenge.answer),) if challenge.answer else ()
            )
        else:
            answered = (f"{attempt}.",)
        setting = joined(("At stake: ", *stakes) if stakes else (), answered, detail)
        return Passage("challenge", [setting, words(step)])

    @telling.register
    def _epilogue(self, last: entries.Escape | entries.Ending, step: PlayedEntry) -> Passage | Fact:
        fact = answers.epilogue(self.who(last.player), last)
        is_known = isinstance(last, entries.Escape) or last.answer or words(step)
        return Passage("epilogue", [continued(str(fact), step)] if is_known else [])
