"""A game aboard the ship on two pages: the crew, the turning points, the ending and the map."""

from journal.core.replay import PlayedEntry
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.recap import answers, dossiers, figures
from journal.games.among_shadows.recap.drafted import Drafted
from journal.recap.manuscript import Manuscript
from journal.recap.phrases import continued, spread, words
from journal.recap.story import Passage

TURNING_POINTS = 9
LONGEST = 260
_TURNS = {"solved": "{}’s Mystery is solved", "fate": "{}’s Fate comes true", "death": "{} dies"}


def write(book: Manuscript, board: Board, steps: list[PlayedEntry]) -> None:
    who, drafted = board.roster.character, Drafted(board, steps)
    book.begin("The crew", part="opening", holds="cast")
    for member in board.crew.values():
        player = (f"played by {member.name}",) if who(member.id) != member.name else ()
        role = drafted.words(member.id, "role", "title", most=60)
        book.add(Passage("cast", [role] * bool(role), (who(member.id), *player), player=member.id))

    book.begin("Turning points")
    turns = [(step, moment) for step in steps for moment in step.moments]
    major = [turn for turn in turns if turn[1].kind in _TURNS]
    minor = [(step, moment) for step, moment in turns if moment.players and words(step)]
    for step, moment in spread(major or minor, TURNING_POINTS):
        owner = moment.players[-1]
        cards = {"solved": drafted.question(owner, 80), "fate": drafted.fate(owner, 80)}
        title = _TURNS[moment.kind].format(who(owner)) if major else step.place.title
        label = (title, *cards.get(moment.kind, ()))
        book.tell(step, Passage("moment", [words(step, most=LONGEST)], label))

    book.begin("How it ended" if board.finished else "The story so far", part="close")
    last_words = {
        step.entry.player: (step, answers.epilogue(who(step.entry.player), step.entry))
        for step in steps
        if isinstance(step.entry, entries.Escape | entries.Ending)
    }
    if not (last_words and board.finished):
        book.remark("prose", " ".join(dossiers.standing(board)))
    for step, fact in last_words.values():
        book.tell(step, Passage("moment", [continued(str(fact), step, LONGEST)]))
    book.add(figures.recap_map(board))
