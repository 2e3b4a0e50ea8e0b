"""Which questions an evening of any story game gives cause to ask."""

from collections.abc import Iterator

from journal.core.replay import Played
from journal.core.text import listed
from journal.games.notes import entries
from journal.games.notes.board import CLOSED, OPENED, Board, thread_key
from journal.recap.reflection.asking import Questions, cite, moments, quotable
from journal.recap.reflection.steps import KEEP, STEP_OUT, WHAT_HAPPENED, Prompt

QUESTIONS = Questions(
    {
        STEP_OUT: {"characters": "Say goodbye to {characters} for now, and say your own names."},
        WHAT_HAPPENED: {
            "closed": "One thread was closed: {question} What had you expected?",
            "said": "{name}, your character said: {words} What lay behind that?",
            "did": "{name}, this was your character’s doing: {words} Would you choose it again?",
            "event": "This happened: {words} What did it change for you?",
        },
        KEEP: {"open": "One thread is still open: {question} What do you hope the answer is?"},
    }
)
ask = QUESTIONS.ask


def prompts(played: Played[Board]) -> Iterator[Prompt]:
    roster = played.session.roster
    if characters := [player.character for player in roster.players.values() if player.character]:
        yield ask("characters", characters=listed(characters))
    yield from _threads(played)
    for name, kind in (("said", entries.Say), ("did", entries.Action)):
        latest = {e.player: (s, e) for s, e in quotable(played.steps, kind) if not e.speaker}
        for player in roster.players.values():
            if player.id in latest:
                step, entry = latest[player.id]
                blanks = {"name": player.name, "words": cite(entry.text)}
                yield ask(name, player.id, about=step, to=player.id, **blanks)
    for step, event in [*quotable(played.steps, entries.Event)][-1:]:
        yield ask("event", about=step, words=cite(event.text))


def _threads(played: Played[Board]) -> Iterator[Prompt]:
    """Each by its number in the order of opening: at its last closing, or else its opening."""
    marked = [step for kind in (OPENED, CLOSED) for step, _ in moments(played.steps, kind)]
    about = {thread_key(s.entry): s for s in marked if isinstance(s.entry, entries.Thread)}
    for number, (key, case) in enumerate(played.board.cases.items(), 1):
        if key in about:
            name, question = "closed" if case.closed else "open", cite(case.opening.question)
            yield ask(name, number, about=about[key], question=question)
