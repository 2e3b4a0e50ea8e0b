"""Several evenings as one book: each one's story, then the threads, the people and what is open."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from journal.core import limits, topics
from journal.core.deck import DeckItem
from journal.core.game import game_of
from journal.core.replay import replay
from journal.core.session import Session
from journal.core.text import fold, tidy
from journal.recap.book import write_story
from journal.recap.language import N_, Language
from journal.recap.redact import Redacted, Renamer, hidden_names, redact, telling
from journal.recap.story import (
    Block,
    Card,
    CastMember,
    Line,
    Passage,
    Pile,
    RecapOptions,
    Row,
    Section,
    Story,
    ToldThread,
    Words,
)

USUAL_TITLE = N_("A season of stories")


@dataclass(frozen=True, slots=True)
class Evening:
    session: Session
    options: RecapOptions
    kept: Sequence[tuple[int, DeckItem]] = ()
    """The cards that went into the deck that evening, each with the entry that it came from."""


@dataclass(frozen=True, slots=True)
class Season:
    whole: Story
    """The book's own title and players. Its sections follow the last evening."""
    evenings: list[Story]

    def kicker(self, number: int) -> str:
        """Return what stands above an evening's title: its number, unless that is its title."""
        numbered = self.whole.language("Evening {number}", number=number)
        return "" if self.evenings[number - 1].title == numbered else numbered

    @property
    def dates(self) -> list[datetime.date]:
        """The first and the last, or as many of those as there are."""
        known = sorted(story.date for story in self.evenings if story.date)
        return list(dict.fromkeys(known[:1] + known[-1:]))


def write_season(evenings: Sequence[Evening], title: str = "") -> Season:
    """Tell several evenings. A name that any of them hides is hidden in all."""
    limits.check(len(title), limits.TITLE, "characters in a title")
    hidden = _hidden_in_any(evenings)
    renamer, evenings = Renamer(hidden), list(_in_one_book(evenings, hidden))
    stories = [write_story(each.session, each.options) for each in evenings]
    _ = stories[0].language
    _tell_each_thing_once(stories)
    stories = [
        story
        if evening.session.title
        else replace(
            story, title=_("Evening {number}", number=n), game=story.title * bool(story.credit)
        )
        for n, (evening, story) in enumerate(zip(evenings, stories, strict=True), 1)
    ]
    told = (redact(each.session, each.options).session for each in reversed(evenings))
    title = renamer.text(tidy(title)) or usual_title(told) or _(USUAL_TITLE)
    subjects = (s for e in evenings for s in game_of(e.session).subjects(e.session))
    threads = list(_threads(_, evenings, stories))
    closing = (
        Section(_("The threads"), "", "close", [c for c, closed in threads if closed], "files"),
        Section(_("The deck as it grew"), "", "close", list(_deck(evenings, stories, renamer))),
        Section(_("Who was there"), "", "close", list(_cast(_, stories)), "cast"),
        Section(
            _("Open questions"), "", "close", [c for c, closed in threads if not closed], "files"
        ),
    )
    whole = Story(
        design="season",
        language=_,
        depth="story",
        game=_.ngettext("{count} evening", "{count} evenings", len(stories)),
        title=title,
        listed_as=Renamer((s.name, s.stand_in) for s in subjects).text(title),
        players=tuple({fold(name): name for story in stories for name in story.players}.values()),
        date=None,
        credit=" ".join(dict.fromkeys(story.credit for story in stories if story.credit)),
        sections=[each for each in closing if each.blocks and each.holds not in stories[0].without],
        without=evenings[0].options.without,
        warnings=tuple(dict.fromkeys(each for story in stories for each in story.warnings)),
    )
    return Season(whole, stories)


def usual_title(latest_first: Iterable[Session]) -> str:
    """Return the name that the table last gave its game, if it has given one."""
    named = (session for session in latest_first if session.game.naming_kind)
    return next(filter(None, (each.game.own_title(replay(each).board) for each in named)), "")


def redactions(evenings: Sequence[Evening]) -> list[Redacted]:
    """Return what the book takes out of each evening, with the places that it is unsure of."""
    book = _in_one_book(evenings, _hidden_in_any(evenings))
    return [redact(each.session, each.options) for each in book]


def _hidden_in_any(evenings: Sequence[Evening]) -> list[tuple[str, str]]:
    return [pair for each in evenings for pair in hidden_names(each.session, each.options)]


def _in_one_book(evenings: Sequence[Evening], hidden: list[tuple[str, str]]) -> Iterator[Evening]:
    """Give each evening the names that all hide. Its own subjects keep their stand-ins."""
    known: set[object] = set()
    for evening in evenings:
        options, subjects = evening.options, game_of(evening.session).subjects(evening.session)
        own = {fold(s.name) for s in subjects if telling(s, options) in ("hidden", "unnamed")}
        others = tuple(pair for pair in hidden if fold(pair[0]) not in own)
        options = replace(options, others=others, without=options.without | {"prompts"})
        yield replace(evening, session=_continuing(evening.session, known), options=options)


def _continuing(session: Session, known: set[object]) -> Session:
    """Have an evening neither open a thread nor introduce someone whom the book has told of."""
    records = [*map(replace, session.records)]
    for key, topic in topics.of(replace(session, records=records)).items():
        for record in topic.steps:
            if topic.sort == topics.THREAD and key in known:
                record.entry = record.entry.model_copy(update={"carried": True})
            elif record.entry.carried and (key, record.entry.text) in known:
                record.voided = True
        if topic.owner is None:
            known |= {key, (key, ""), *((key, record.entry.text) for record in topic.steps)}
    return replace(session, records=records)


def _tell_each_thing_once(stories: list[Story]) -> None:
    """Tell a game's premise in its first evening, and the people and threads only at the end."""
    explained: set[tuple[str, str]] = set()
    for story in stories:
        if story.summary:
            story.summary.lines = [line for line in story.summary.lines if not line.only_asks]
        for section in list(story.sections):
            for block in [b for b in section.blocks if isinstance(b, Passage | Card)]:
                is_at_the_end = section.holds and block.style in ("person", "others", "thread")
                is_emptied = block is story.summary and not story.summary.lines
                if is_at_the_end or is_emptied or (story.design, block.style) in explained:
                    section.blocks.remove(block)
                if block.style in ("premise", "rules"):
                    explained.add((story.design, block.style))
            if section.part != "body" and not section.blocks:
                story.sections.remove(section)


def _threads(
    _: Language, evenings: Sequence[Evening], stories: list[Story]
) -> Iterator[tuple[Card, bool]]:
    """Yield each thread with its steps in all the evenings, and whether it is closed."""
    seen: dict[object, dict[int, ToldThread]] = defaultdict(dict)
    for number, (evening, story) in enumerate(zip(evenings, stories, strict=True), 1):
        for thread in story.threads:
            seen[topics.key_of(evening.session.record(thread.id).entry)][number] = thread
    for parts in seen.values():
        first, last = parts[min(parts)], parts[max(parts)]
        steps = [(_("Evening {number}", number=n), step) for n in parts for step in parts[n].steps]
        rows = [Row(label, step) for label, step in steps]
        if last.is_closed:
            rows[-1].label = _("Answer")
        since = _("Evening {number}", number=min(parts))
        yield Card("thread", first.question, since, [r for r in rows if r.runs]), last.is_closed


def _cast(_: Language, stories: list[Story]) -> Iterator[Block]:
    """Yield the players and then everyone else, each with all that was noted of them, once."""
    seen: dict[tuple[bool, str], dict[int, CastMember]] = defaultdict(dict)
    for number, story in enumerate(stories, 1):
        for member in story.cast:
            seen[member.player is None, fold(member.played_by or member.name)][number] = member
    for _key, parts in sorted(seen.items(), key=lambda each: each[0][0]):
        first, noted = next(iter(parts.values())), dict[str, int]()
        for number, member in parts.items():
            noted.setdefault(_part(member), number)
        rows = [Row(_("Evening {number}", number=n), (part,)) for part, n in noted.items() if part]
        came = _evenings(_, list(parts), len(stories))
        yield Card("regular", (first.played_by or first.name,), came, rows)


def _part(member: CastMember) -> str:
    return ", ".join(filter(None, (member.name if member.played_by else "", member.about)))


def _evenings(_: Language, numbers: list[int], of: int) -> str:
    if len(numbers) == of:
        return _("Every evening")
    listed = _.listed(map(str, numbers))
    return _.ngettext("Evening {numbers}", "Evenings {numbers}", len(numbers), numbers=listed)


def _deck(evenings: Sequence[Evening], stories: list[Story], renamer: Renamer) -> Iterator[Block]:
    total = 0
    for number, (evening, story) in enumerate(zip(evenings, stories, strict=True), 1):
        _, kinds = story.language, game_of(evening.session).deck
        cards = [
            Passage(
                "support",
                [Line((Words(text),))],
                (_(kinds.kind(card.kind).title),),
                caption=", ".join(_(effect.said) for effect in card.effects),
            )
            for card, text in _printable(evening, renamer)
        ]
        if cards:
            total += len(cards)
            grown = _.ngettext(
                "{count} new card, {total} in all",
                "{count} new cards, {total} in all",
                len(cards),
                total=total,
            )
            which = ", ".join(dict.fromkeys((_("Evening {number}", number=number), story.title)))
            yield Section(f"{which}: {grown}", part="close", blocks=[Pile(cards)])


def _printable(evening: Evening, renamer: Renamer) -> Iterator[tuple[DeckItem, str]]:
    """Yield each kept card that the evening's story may quote, in the words that it has there."""
    told = redact(evening.session, evening.options).session if evening.kept else evening.session
    subjects = game_of(evening.session).subjects(evening.session)
    unquoted = (s for s in subjects if telling(s, evening.options) in ("hidden", "unquoted"))
    silent = {entry for subject in unquoted for entry in subject.entries}
    for entry_id, card in evening.kept:
        entry = evening.session.record(entry_id).entry
        is_hidden = card.private or "text" in entry.private or entry.omitted or entry_id in silent
        if card.text and not is_hidden:
            is_edited = card.text != entry.text
            yield card, renamer.text(card.text) if is_edited else told.record(entry_id).entry.text
