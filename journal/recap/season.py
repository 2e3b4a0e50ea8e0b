"""Several evenings as one book: each one's story, then who came back, and the deck as it grew."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from journal.core import limits
from journal.core.deck import DeckItem
from journal.core.game import game_of
from journal.core.session import Session
from journal.core.text import counted, fold, listed, tidy
from journal.recap import photos
from journal.recap.book import write_story
from journal.recap.names import Renamer
from journal.recap.phrases import typed
from journal.recap.story import (
    Block,
    Card,
    CastMember,
    Chapter,
    Heading,
    Passage,
    Pile,
    RecapOptions,
    Row,
    Story,
)

USUAL_TITLE = "A season of stories"
_Names = Sequence[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Evening:
    session: Session
    options: RecapOptions
    kept: Sequence[tuple[int, DeckItem]] = ()
    """The cards that went into the deck that evening, each with the entry that it came from."""


@dataclass(frozen=True, slots=True)
class Season:
    whole: Story
    """The book's own title and players. Its chapters follow the last evening."""
    evenings: list[Story]

    @property
    def dates(self) -> list[str]:
        """The first and the last in ISO form, or as many of those as there are."""
        known = sorted(story.date for story in self.evenings if story.date)
        return list(dict.fromkeys(known[:1] + known[-1:]))


def write_season(evenings: Sequence[Evening], title: str = "") -> Season:
    """A name that any evening replaces or withholds is replaced in all of them."""
    names, replaced = _names(evenings)
    stories = [write_story(e.session, _throughout(e, names, replaced)) for e in evenings]
    stories = list(_with_each_premise_once(stories))
    renamer = Renamer(names)
    limits.check(len(title), limits.TITLE, "characters in a title")
    title = renamer.text(tidy(title)) or USUAL_TITLE
    subjects = (s for e in evenings for s in game_of(e.session).subjects(e.session))
    closing = (
        Chapter("Who was there", "", "close", list(_cast(stories)), "cast"),
        Chapter("The deck as it grew", "", "close", list(_deck(evenings, stories, renamer))),
    )
    whole = Story(
        design="season",
        depth="story",
        game=counted(len(stories), "evening"),
        title=title,
        listed_as=Renamer((s.name, s.stand_in) for s in subjects).text(title),
        players=tuple({fold(name): name for story in stories for name in story.players}.values()),
        date="",
        credit=" ".join(dict.fromkeys(story.credit for story in stories if story.credit)),
        chapters=[c for c in closing if c.blocks and c.holds not in stories[0].without],
        without=evenings[0].options.without,
        warnings=tuple(dict.fromkeys(each for story in stories for each in story.warnings)),
    )
    return Season(whole, stories)


def photos_held(evenings: Sequence[Evening]) -> int:
    """How many photos the book goes without, since they may show a name that it replaces."""
    names, replaced = _names(evenings)
    asked = (e for e in evenings if not e.options.keeps_photos)
    return sum(len(photos.in_question(e.session, _throughout(e, names, replaced))) for e in asked)


def _names(evenings: Sequence[Evening]) -> tuple[_Names, _Names]:
    """All that the book replaces, and those of them for which someone gave another name."""
    withheld = [pair for evening in evenings for pair in _withheld(evening)]
    replaced = [pair for evening in evenings for pair in evening.options.names]
    names = {fold(old): (old, new) for old, new in reversed(replaced + withheld)}
    return tuple(names.values()), replaced


def _withheld(evening: Evening) -> list[tuple[str, str]]:
    subjects = game_of(evening.session).subjects(evening.session)
    return [(s.name, s.stand_in) for s in subjects if s.id in evening.options.unnamed]


def _throughout(evening: Evening, names: _Names, replaced: _Names) -> RecapOptions:
    """An evening calls its own unnamed subjects by its own stand-ins."""
    own = {fold(old) for old, _ in _withheld(evening)} - {fold(old) for old, _ in replaced}
    return replace(
        evening.options,
        names=tuple(pair for pair in names if fold(pair[0]) not in own),
        without=evening.options.without | {"prompts"},
    )


def _with_each_premise_once(stories: list[Story]) -> Iterator[Story]:
    explained = set()
    for story in stories:
        yield _without_premise(story) if story.design in explained else story
        if story != _without_premise(story):
            explained.add(story.design)


def _without_premise(story: Story) -> Story:
    chapters = []
    for chapter in story.chapters:
        blocks = [
            b for b in chapter.blocks if not (isinstance(b, Passage) and b.style == "premise")
        ]
        if blocks or not chapter.blocks:
            chapters.append(replace(chapter, blocks=blocks))
    return replace(story, chapters=chapters)


def _cast(stories: list[Story]) -> Iterator[Block]:
    """Every player, and whoever else is in the story of more than one evening."""
    seen: dict[tuple[bool, str], dict[int, CastMember]] = defaultdict(dict)
    for number, story in enumerate(stories, 1):
        for member in story.cast:
            seen[member.player is None, fold(member.played_by or member.name)][number] = member
    for (is_unplayed, _), parts in sorted(seen.items(), key=lambda each: each[0][0]):
        first = next(iter(parts.values()))
        if not is_unplayed or len(parts) > 1:
            rows = [Row(f"Evening {n}", (part,)) for n in parts if (part := _part(parts[n]))]
            came = _evenings(list(parts), len(stories))
            yield Card("regular", (first.played_by or first.name,), came, rows)


def _part(member: CastMember) -> str:
    return ", ".join(filter(None, (member.name if member.played_by else "", member.about)))


def _evenings(numbers: list[int], of: int) -> str:
    if len(numbers) == of:
        return "Every evening"
    return f"Evening{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}"


def _deck(evenings: Sequence[Evening], stories: list[Story], renamer: Renamer) -> Iterator[Block]:
    total = 0
    for number, (evening, story) in enumerate(zip(evenings, stories, strict=True), 1):
        kinds = game_of(evening.session).deck
        cards = [
            Passage(
                "support",
                [typed(renamer.text(card.text))],
                (kinds.kind(card.kind).title,),
                caption=", ".join(map(str, card.effects)),
            )
            for card in _printable(evening)
        ]
        if cards:
            total += len(cards)
            grown = f"{counted(len(cards), 'new card')}, {total} in all"
            yield from (Heading(f"Evening {number}, {story.title}: {grown}"), Pile(cards))


def _printable(evening: Evening) -> Iterator[DeckItem]:
    """A card stays out if it is private, or the evening's story may not quote its entry."""
    subjects = game_of(evening.session).subjects(evening.session)
    silent = {e for s in subjects if s.id in evening.options.unquoted for e in s.entries}
    for entry_id, card in evening.kept:
        entry = evening.session.record(entry_id).entry
        is_hidden = card.private or "text" in entry.private or entry.omitted or entry_id in silent
        if card.text and not is_hidden:
            yield card
