"""How each kind of entry is told. The story names characters; the margin names players."""

from functools import singledispatchmethod

from journal.core.entries import Entry
from journal.core.recap.phrases import Phrasebook, joined, quoted, stopped, typed
from journal.core.recap.story import Line, Passage
from journal.core.replay import PlayedEntry
from journal.core.text import listed
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.recap.naming import short_names

FORMS = {
    "says": ("{who} says, {words}", "{who} speaks: {words}", "{who}: {words}"),
    "asks": ("{words} {who} asks.", "{who} asks, {words}"),
    "bare speech": ("{who} speaks.", "{who} has something to say."),
    "test": (
        "It will not be easy for {who}.",
        "{who} is put to the test.",
        "Now it comes down to {who}.",
        "{who} takes a risk.",
    ),
    "stakes": ("At stake: {stakes}", "What hangs on it: {stakes}"),
    "answer": ("The answer is {answer}.", "The cards say {answer}.", "The reply: {answer}."),
    "bare dream": ("What is in the dream stays untold.", "The dream is not set down here."),
    "bare trace": ("Something has been here.", "The Creature leaves a trace."),
    "bare clue": ("Something comes to light.", "Another piece turns up.", "There is a lead."),
    "bare solution": ("The answer is found.", "This Mystery is one no longer."),
    "bare fate": ("It comes true.", "What was foretold now happens."),
    "bare death": ("{who} dies aboard the Alecto.", "This is where {who} dies."),
    "escape": ("Does {who} get out alive?", "Is there a way out for {who}?"),
    "escaped": ("{who} gets out.", "{who} leaves the Alecto alive."),
    "perished": ("{who} does not get out.", "{who} never leaves the Alecto."),
    "ending": ("Does it end well for {who}?", "Is there a happy ending for {who}?"),
}


class Teller:
    def __init__(self, board: Board, steps: list[PlayedEntry]) -> None:
        self.board = board
        self.short = short_names(board.roster, steps)
        self.who = board.roster.character
        self.say = Phrasebook(FORMS).say

    @singledispatchmethod
    def passage(self, entry: Entry) -> Passage:
        """Narration, and whatever words any other entry was given."""
        return Passage("prose", [typed(entry.text)])

    @passage.register
    def _speech(self, speech: entries.Say) -> Passage:
        words = quoted(speech.text)
        who = typed(speech.speaker) or (self.short[speech.player] if speech.player else "")
        if words and who:
            verb = "asks" if speech.text.rstrip().endswith("?") else "says"
            words = self.say(verb, who=who, words=words)
        elif speech.speaker.strip():
            words = self.say("bare speech", who=who)
        return Passage("speech", [words])

    @passage.register
    def _trace(self, trace: entries.Creature) -> Passage:
        return Passage("trace", [typed(trace.text) or self.say("bare trace")])

    @passage.register
    def _dream(self, dream: entries.Dream) -> Passage:
        words = typed(dream.text) or self.say("bare dream")
        return Passage("dream", [words], (f"{self.who(dream.player)} dreams",))

    @passage.register
    def _clue(self, clue: entries.Clue) -> Passage:
        questions = [self._card(owner, "mystery") for owner in clue.owners]
        if all(questions):
            label = ("Clue", *(run for question in questions for run in question))
        else:
            whose = listed(f"{self.who(owner)}’s" for owner in clue.owners)
            label = (f"A clue to {whose} Mystery",)
        return Passage("clue", [typed(clue.text) or self.say("bare clue")], label)

    @passage.register
    def _solution(self, solution: entries.Solve) -> Passage:
        owner = solution.owner
        label = (f"{self.who(owner)}’s Mystery is solved", *self._card(owner, "mystery"))
        return Passage("solution", [typed(solution.text) or self.say("bare solution")], label)

    @passage.register
    def _fate(self, fate: entries.Fate) -> Passage:
        label = (f"{self.who(fate.player)}’s Fate", *self._card(fate.player, "fate"))
        return Passage("fate", [typed(fate.text) or self.say("bare fate")], label)

    @passage.register
    def _death(self, death: entries.Death) -> Passage:
        who = self.who(death.player)
        words = typed(death.text) or self.say("bare death", who=who)
        return Passage("death", [words], (f"The death of {who}",))

    @passage.register
    def _challenge(self, challenge: entries.Challenge) -> Passage:
        """The card's answer is told only where a question calls for it, or nothing else tells."""
        stakes, outcome = stopped(challenge.stakes), typed(challenge.text)
        question = typed(challenge.question, cited=True)
        is_staged = bool(stakes or question or challenge.detail)
        if not is_staged and self.short[challenge.actor] in challenge.text:
            return Passage("prose", [outcome])  # It already says whose moment this is.
        setting = joined(
            self.say("test", who=self.short[challenge.actor]),
            self.say("stakes", stakes=stakes) if stakes else (),
            question,
            self._answer(challenge.answer) if question or not outcome else (),
            stopped(challenge.detail),
        )
        if is_staged:
            return Passage("challenge", [setting, outcome])
        return Passage("prose", [joined(setting, outcome)])

    @passage.register
    def _escape(self, escape: entries.Escape) -> Passage:
        who = self.who(escape.player)
        words = typed(escape.text)
        if not words and (escape.fate or escape.answer == "perhaps"):
            words = self.say("perished" if escape.kills else "escaped", who=who)
        return self._epilogue(self.say("escape", who=who), escape.answer, words)

    @passage.register
    def _ending(self, ending: entries.Ending) -> Passage:
        question = self.say("ending", who=self.who(ending.player))
        return self._epilogue(question, ending.answer, typed(ending.text))

    def _epilogue(self, question: Line, answer: entries.Answer | None, words: Line) -> Passage:
        reply = (
            (f"{_spoken(answer).capitalize()}{' …' if '-' in answer else '.'}",) if answer else ()
        )
        return Passage("epilogue", [joined(question, reply), words])

    def _answer(self, answer: entries.Answer | None) -> Line:
        return self.say("answer", answer=f"“{_spoken(answer)}”") if answer else ()

    def _card(self, player: int, kind: str) -> Line:
        return typed(self.board.crew[player].cards.get(kind, ""), cited=True)


def _spoken(answer: entries.Answer) -> str:
    return answer.replace("-", ",\xa0")
