"""A game aboard the ship on two pages: the crew, the turning points, the ending and the map."""

from journal.core.recap.manuscript import Manuscript
from journal.core.recap.phrases import excerpt, spread, typed
from journal.core.recap.story import Passage
from journal.core.replay import PlayedEntry
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.recap import dossiers, figures

TURNING_POINTS = 9
LONGEST = 260
_TURNS = {"solved": "{}’s Mystery", "fate": "{}’s Fate", "death": "The death of {}"}


def write(book: Manuscript, board: Board, steps: list[PlayedEntry]) -> None:
    who = board.roster.character
    book.begin("The crew", part="opening")
    for member in board.crew.values():
        role = typed(excerpt(member.cards.get("role", ""), 60))
        player = typed(f"played by {member.name}" * (who(member.id) != member.name), cited=True)
        book.add(Passage("cast", [role] if role else [], (who(member.id), *player)))

    book.begin("Turning points")
    turns = [(step, m) for step in steps for m in step.moments if step.entry.text.strip()]
    major = [turn for turn in turns if turn[1].kind in _TURNS]
    for step, moment in spread(major or [t for t in turns if t[1].players], TURNING_POINTS):
        owner = board.crew[moment.players[-1]]
        card = {"solved": "mystery", "fate": "fate"}.get(moment.kind, "")
        title = _TURNS[moment.kind].format(who(owner.id)) if major else step.place.title
        label = (title, *typed(excerpt(owner.cards.get(card, ""), 80), cited=True))
        book.tell(step, Passage("moment", [typed(excerpt(step.entry.text, LONGEST))], label))

    book.begin("How it ended" if board.finished else "The story so far", part="close")
    last_words = {
        step.entry.player: step
        for step in steps
        if isinstance(step.entry, entries.Epilogue) and step.entry.text.strip()
    }
    book.remark("prose", " ".join(dossiers.standing(board)))
    for survivor, step in last_words.items():
        words = typed(excerpt(step.entry.text, LONGEST))
        book.add(Passage("moment", [words], (who(survivor),)))
    book.add(figures.recap_map(board))
