"""An evening cut down to what fits a chat message or one picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from journal.core.game import game_of
from journal.core.session import Session
from journal.core.text import searchable
from journal.recap.book import write_story
from journal.recap.story import Figure, Passage, Pile, RecapOptions, Story, Words, plain

QUOTES = 2
_LONGEST_QUOTE = 180
_BEST_LENGTH = 60


@dataclass(frozen=True, slots=True)
class Quote:
    entry: int
    text: str
    """Without quotation marks around it."""
    source: str
    """Who said it, or else where."""
    is_said: bool
    """Whether it is someone's speech or card, which stands alone better than narration."""


@dataclass(frozen=True, slots=True)
class Digest:
    story: Story
    quotes: list[Quote]
    quotable: list[Quote]
    """All that could be quoted in their place, in the story's order."""

    @property
    def summary(self) -> list[str]:
        """The paragraphs of the evening in short."""
        return [plain(line) for line in self.story.summary.lines] if self.story.summary else []

    @property
    def map(self) -> Figure | None:
        blocks = (block for chapter in self.story.chapters for block in chapter.blocks)
        return next(
            (block for block in blocks if isinstance(block, Figure) and block.name == "map"), None
        )


def digest(session: Session, options: RecapOptions, quoted: Sequence[int] | None = None) -> Digest:
    """It never holds private words. `quoted` names the entries to quote, if someone has chosen."""
    story = write_story(session, replace(options, depth="story", include_private=False))
    # What a Shadow says is someone's own worst thought, and no line to pass around.
    unquotable = {e for subject in game_of(session).subjects(session) for e in subject.entries}
    quotable = {q.entry: q for q in _quotable(story) if q.entry not in unquotable}
    if quoted is None:
        quoted = _likeliest(list(quotable.values()), story)
    chosen = [quotable[entry] for entry in dict.fromkeys(quoted) if entry in quotable]
    return Digest(story, chosen[:QUOTES], list(quotable.values()))


def drawn_cards(story: Story) -> Iterator[Passage]:
    """Those that were drawn against the players. They are passed around only by choice."""
    blocks = (block for chapter in story.chapters for block in chapter.blocks)
    cards = (card for block in blocks if isinstance(block, Pile) for card in block.cards)
    return (card for card in cards if card.style == "drawn")


def _quotable(story: Story) -> Iterator[Quote]:
    for chapter in (chapter for chapter in story.chapters if chapter.part == "body"):
        for block in chapter.blocks:
            if isinstance(block, Pile):
                for card in block.cards:
                    yield from _quotes_in(card, plain(card.label), is_card=True)
            elif isinstance(block, Passage):
                yield from _quotes_in(block, chapter.title)


def _quotes_in(passage: Passage, place: str, *, is_card: bool = False) -> Iterator[Quote]:
    for line in passage.lines:
        for index, run in enumerate(line):
            if not isinstance(run, Words) or run.cited or run.form not in ("sentence", "speech"):
                continue
            text = plain((run,))
            speaker = plain(line[:index]).rstrip(":") if run.form == "speech" else ""
            if run.source and run.source.field == "text" and 0 < len(text) <= _LONGEST_QUOTE:
                bare = text[1:-1] if text[0] + text[-1] in ("“”", '""') else text
                yield Quote(run.source.entry, bare, speaker or place, is_card or bool(speaker))


def _likeliest(quotable: list[Quote], story: Story) -> list[int]:
    """Speech and cards before narration.

    None is in the evening in short already, and none is a card that was drawn against the players.
    """
    told = searchable(plain(*story.summary.lines)) if story.summary else ""
    drawn = {entry for card in drawn_cards(story) for entry in card.entries}
    fresh = [q for q in quotable if searchable(q.text) not in told and q.entry not in drawn]
    best = sorted(fresh, key=lambda q: (not q.is_said, abs(len(q.text) - _BEST_LENGTH)))[:QUOTES]
    return [quote.entry for quote in fresh if quote in best]
