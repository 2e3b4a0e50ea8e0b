"""Any story game as a book: its cast, a chapter for each scene, and the threads' case files."""

from journal.core.entries import SCENE_NUMBER, Narration, Scene
from journal.core.replay import Played, PlayedEntry
from journal.games.notes import entries
from journal.games.notes.board import OPENED, Board
from journal.games.notes.recap import layouts, threads
from journal.recap import cast
from journal.recap.folding import Fact
from journal.recap.manuscript import LONGEST_TITLE, Manuscript
from journal.recap.phrases import excerpt, speech, spread, words
from journal.recap.story import Chapter, Depth, Line, Passage, Source

_MOST_EXCERPTS, _LONGEST_EXCERPT = 10, 200


def tell(played: Played[Board], depth: Depth) -> list[Chapter]:
    book = Manuscript(played.session.roster, depth, played)
    if depth == "keepsake":
        _tell_in_short(book, played)
        return book.chapters
    book.begin("The cast", part="opening", holds="cast")
    _tell_cast(book, played)
    book.begin("To begin with" if played.board.place.number else "The story")
    part = ""
    for step in played.steps:
        if isinstance(step.entry, Scene):
            _begin_scene(book, step, part)
            part = ""
        elif isinstance(step.entry, entries.Part):
            if part:  # one that had no scene
                book.remark("lede", part)
            part = step.entry.text.strip()
        elif isinstance(step.entry, entries.Playing) and depth == "full" and words(step):
            book.add(Passage("record", [("The game: ", *words(step, form="phrase"))]))
        else:
            _tell_step(book, step)
    if part:
        book.remark("lede", part)
    book.begin("The threads", part="close", holds="files")
    book.add(*map(threads.case_file, threads.histories(played)))
    return book.chapters


def _tell_in_short(book: Manuscript, played: Played[Board]) -> None:
    """Two pages at most: a few lines from all through the evening."""
    book.begin("From the evening")
    told = [(step, line) for step in played.steps for line in _excerpts(book, step)]
    tables = (step for step in played.steps if isinstance(step.entry, entries.Table))
    told = told or [(s, row) for s in tables for row in layouts.rows(s, _LONGEST_EXCERPT)]
    for step, line in spread(told, _MOST_EXCERPTS):
        book.tell(step, Passage("prose", [line]))


def _excerpts(book: Manuscript, step: PlayedEntry) -> list[Line]:
    """The lines of an entry that can stand alone."""
    who, said = _who(book, step), words(step, most=_LONGEST_EXCERPT)
    match step.entry:
        case entries.List():
            return layouts.items(step, _LONGEST_EXCERPT)
        case entries.Say() if who and said:
            return [(*who, ": ", *words(step, form="speech", most=_LONGEST_EXCERPT))]
        case entries.Action() if who and said:
            return [(*who, " — ", *said)]
        case Narration() | entries.Event() | entries.ByCharacter() | entries.Quotation() if said:
            return [said]
    return []


def _tell_cast(book: Manuscript, played: Played[Board]) -> None:
    """The players' own names are under the title already."""
    characters = [player for player in book.roster.players.values() if player.character]
    for player in characters:
        line = (f"Played by {player.name}.",)
        book.add(Passage("person", [line], (player.character,), player=player.id))
    book.add(*cast.passages(cast.unplayed(book.roster, played.steps)))


def _begin_scene(book: Manuscript, step: PlayedEntry, part: str) -> None:
    """A few words with no title are the title. The author's own number wins over the journal's."""
    assert isinstance(step.entry, Scene)
    book.begin_scene(step)
    chapter, text = book.chapter, step.entry.text.strip()
    if text and not step.entry.heading and excerpt(text, LONGEST_TITLE) == text:
        chapter.title, chapter.kicker, chapter.source = text, chapter.title, Source(step.record.id)
    elif text:
        book.tell(step, Passage("lede", [words(step)]))
    if chapter.source and (numbered := SCENE_NUMBER.match(chapter.title)):
        number, title = numbered[1].capitalize(), chapter.title[numbered.end() :]
        number = number if number[1:].islower() and "-" not in number else numbered[1]
        chapter.title, chapter.kicker = (title, number) if title else (number, "")
    chapter.kicker = " · ".join(filter(None, (part, chapter.kicker)))


def _tell_step(book: Manuscript, step: PlayedEntry) -> None:
    entry, said = step.entry, words(step)
    match entry:
        case entries.Say() if said:
            book.tell(step, Passage("speech", [speech(_who(book, step), step)]))
        case entries.Action() if said:
            who = _who(book, step)
            book.tell(step, Passage("action", [(*who, " — ", *said) if who else said]))
        case entries.ByCharacter() if not said:
            _tell_wordless(book, step, entry)
        case entries.Thread():
            book.tell(step, _thread(step, entry))
        case entries.Margin() if book.depth != "full":
            book.note(step, entry.text.split("\n") if said else ())
        case entries.Margin() | entries.Aside():
            kept = words(step, form="phrase") if book.depth == "full" else ()
            book.tell(step, Passage("record", [kept]))
        case entries.List():
            book.tell(step, layouts.as_list(step))
        case entries.Table():
            book.tell(step, layouts.as_table(step))
        case entries.Quotation():
            title = words(step, "heading", "title")
            book.tell(step, Passage("callout" if title else "quotation", [said], title))
        case _:
            style = "event" if isinstance(entry, entries.Event) else "prose"
            book.tell(step, Passage(style, [said]))


def _tell_wordless(book: Manuscript, step: PlayedEntry, entry: entries.ByCharacter) -> None:
    """That someone said something private is no part of the story."""
    if "text" in step.record.withheld:
        book.note(step, ())
    elif entry.player:
        did = "speaks" if isinstance(entry, entries.Say) else "acts"
        book.fold(step, Fact(book.roster.character(entry.player), (did,)))
    else:
        book.tell(step, Passage("prose", [_who(book, step)]))


def _who(book: Manuscript, step: PlayedEntry) -> Line:
    if not isinstance(entry := step.entry, entries.ByCharacter):
        return ()
    own = (book.roster.character(entry.player),) if entry.player else ()
    return words(step, "speaker", "title") or own


def _thread(step: PlayedEntry, thread: entries.Thread) -> Passage:
    opens = step.has_moment(OPENED)
    label = "A thread closes" if thread.closed else "A thread opens" if opens else "A step towards"
    question = words(step, "question", "title", cited=True)
    style = "thread closed" if thread.closed else "thread"
    return Passage(style, [words(step)], (label, *question) if question else ())
