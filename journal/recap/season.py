"""Several evenings as one book: each one's story, then who came back, and the deck as it grew."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from journal.core import limits
from journal.core.deck import DeckItem
from journal.core.game import game_of
from journal.core.session import Session
from journal.core.text import fold, tidy
from journal.recap.book import write_story
from journal.recap.language import N_, Language
from journal.recap.redact import Renamer, hidden_names, redact, telling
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

    @property
    def dates(self) -> list[datetime.date]:
        """The first and the last, or as many of those as there are."""
        known = sorted(story.date for story in self.evenings if story.date)
        return list(dict.fromkeys(known[:1] + known[-1:]))


def write_season(evenings: Sequence[Evening], title: str = "") -> Season:
    """Tell several evenings. A name that any of them hides is hidden in all."""
    limits.check(len(title), limits.TITLE, "characters in a title")
    renamer = Renamer(pair for e in evenings for pair in hidden_names(e.session, e.options))
    stories = [write_story(each.session, each.options) for each in _in_one_book(evenings)]
    _ = stories[0].language
    _tell_each_premise_once(stories)
    title = renamer.text(tidy(title)) or _(USUAL_TITLE)
    subjects = (s for e in evenings for s in game_of(e.session).subjects(e.session))
    closing = (
        Section(_("Who was there"), "", "close", list(_cast(_, stories)), "cast"),
        Section(_("The deck as it grew"), "", "close", list(_deck(evenings, stories, renamer))),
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


def photos_held(evenings: Sequence[Evening]) -> int:
    """Count the photos that the book goes without, since they may show a name that it hides."""
    asked = (each for each in _in_one_book(evenings) if not each.options.keeps_photos)
    return sum(redact(each.session, each.options).photos_in_question for each in asked)


def _in_one_book(evenings: Sequence[Evening]) -> Iterator[Evening]:
    """Give each evening the names that all hide. Its own subjects keep their stand-ins."""
    hidden = [pair for e in evenings for pair in hidden_names(e.session, e.options)]
    for evening in evenings:
        options, subjects = evening.options, game_of(evening.session).subjects(evening.session)
        own = {fold(s.name) for s in subjects if telling(s, options) in ("hidden", "unnamed")}
        others = tuple(pair for pair in hidden if fold(pair[0]) not in own)
        options = replace(options, others=others, without=options.without | {"prompts"})
        yield replace(evening, options=options)


def _tell_each_premise_once(stories: list[Story]) -> None:
    explained: set[tuple[str, str]] = set()
    for story in stories:
        for section in list(story.sections):
            for passage in (p for p in section.passages if p.style in ("premise", "rules")):
                if (story.design, passage.style) in explained:
                    section.blocks.remove(passage)
                explained.add((story.design, passage.style))
            if section.part == "opening" and not section.blocks:
                story.sections.remove(section)


def _cast(_: Language, stories: list[Story]) -> Iterator[Block]:
    """Every player, and whoever else is in the story of more than one evening."""
    seen: dict[tuple[bool, str], dict[int, CastMember]] = defaultdict(dict)
    for number, story in enumerate(stories, 1):
        for member in story.cast:
            seen[member.player is None, fold(member.played_by or member.name)][number] = member
    for (is_unplayed, _name), parts in sorted(seen.items(), key=lambda each: each[0][0]):
        first = next(iter(parts.values()))
        if not is_unplayed or len(parts) > 1:
            rows = [
                Row(_("Evening {number}", number=n), (part,))
                for n in parts
                if (part := _part(parts[n]))
            ]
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
                [Line((Words(renamer.text(card.text)),))],
                (_(kinds.kind(card.kind).title),),
                caption=", ".join(_(effect.said) for effect in card.effects),
            )
            for card in _printable(evening)
        ]
        if cards:
            total += len(cards)
            grown = _.ngettext(
                "{count} new card, {total} in all",
                "{count} new cards, {total} in all",
                len(cards),
                total=total,
            )
            which = _("Evening {number}", number=number)
            yield Section(f"{which}, {story.title}: {grown}", part="close", blocks=[Pile(cards)])


def _printable(evening: Evening) -> Iterator[DeckItem]:
    """A card stays out if it is private, or the evening's story may not quote its entry."""
    subjects = game_of(evening.session).subjects(evening.session)
    unquoted = (s for s in subjects if telling(s, evening.options) in ("hidden", "unquoted"))
    silent = {entry for subject in unquoted for entry in subject.entries}
    for entry_id, card in evening.kept:
        entry = evening.session.record(entry_id).entry
        is_hidden = card.private or "text" in entry.private or entry.omitted or entry_id in silent
        if card.text and not is_hidden:
            yield card
