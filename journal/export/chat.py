"""An evening cut down to a message for a group chat, or to one picture.

Chats agree on no way to escape a mark, so each mark that one of them acts on is replaced by a
character that looks like it. No line starts with a player's words, so none becomes a list or a
command.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from journal.core.game import game_of
from journal.core.session import Session
from journal.core.text import searchable
from journal.export import photos, prose
from journal.export.drawings import for_print
from journal.export.pdf import Job, design_styles
from journal.export.templating import fill
from journal.recap.book import write_story
from journal.recap.phrases import GAP, excerpt, unemphasised, unquoted
from journal.recap.story import Figure, Passage, RecapOptions, Story, Words, plain, walk

LONGEST = 2_000
"""In UTF-16 units, which is the strictest way in which chats count."""
QUOTES = 2
_LONGEST_QUOTE, _BEST_LENGTH = 180, 60
_PHOTO_SIDE = 1000
_LOOKALIKES = str.maketrans("@#*_~`|<>[]\\", "＠＃∗ˍ∼ˋ∣‹›⁅⁆⧵")
_ACTIVE_COLON = re.compile(r":(?=//|[\w+-]+:)")  # in an address, or before an emoji's name


@dataclass(frozen=True, slots=True)
class Quote:
    entry: int
    text: str
    """Without quotation marks around it."""
    speaker: str
    is_drawn: bool
    """Whether it is a card that was drawn against the players. It is quoted only by choice."""


@dataclass(frozen=True, slots=True)
class Digest:
    story: Story
    quotes: list[Quote]
    quotable: list[Quote]
    """All that could be quoted in their place, in the story's order."""

    @property
    def paragraphs(self) -> list[str]:
        """The evening in short. Plain text has no italics, so a card that it cites is quoted."""
        summary, quoted = self.story.summary, self.story.language.quoted
        return [
            plain(tuple(quoted(r.text) if isinstance(r, Words) and r.cited else r for r in runs))
            for runs in (summary.paragraphs if summary else ())
        ]

    @property
    def summary(self) -> str:
        return " ".join(self.paragraphs)

    @property
    def map(self) -> Figure | None:
        figures = (block for block in self.story.blocks() if isinstance(block, Figure))
        return next((figure for figure in figures if figure.name == "map"), None)


def digest(session: Session, options: RecapOptions, quoted: Sequence[int] | None = None) -> Digest:
    """Cut a story down. `quoted` names the entries to quote, if someone has chosen.

    It has no private words, no Shadow about which nobody was asked, and none of a Shadow's lines.
    """
    options = replace(options, depth="story", include_private=False, hides_unasked=True)
    story = write_story(session, replace(options, without=options.without | {"prompts"}))
    unquotable = {e for subject in game_of(session).subjects(session) for e in subject.entries}
    quotable = {quote.entry: quote for quote in _quotable(story) if quote.entry not in unquotable}
    short = Digest(story, [], list(quotable.values()))
    if quoted is None:
        told = searchable(short.summary)
        fresh = [q for q in short.quotable if searchable(q.text) not in told and not q.is_drawn]
        best = sorted(fresh, key=lambda q: (not q.speaker, abs(len(q.text) - _BEST_LENGTH)))
        quoted = [quote.entry for quote in fresh if quote in best[:QUOTES]]
    chosen = [quotable[entry] for entry in dict.fromkeys(quoted) if entry in quotable]
    return replace(short, quotes=chosen[:QUOTES])


def write_chat(short: Digest) -> str:
    """Write the message. The evening in short gives way last, cut between words if it must."""
    story, _ = short.story, short.story.language
    about = (
        _.quoted(excerpt(story.title, 120)),
        story.game,
        _.date(story.date) if story.date else "",
    )
    opening = _inert(" · ".join(filter(None, about)))
    played = [member for member in story.cast if member.player is not None] or story.cast
    if cast := [f"{m.name} ({m.played_by})" if m.played_by else m.name for m in played]:
        opening += "\n" + _inert(_("With {names}.", names=excerpt(_.listed(cast), 300)))
    signed = ((_.quoted(quote.text), excerpt(quote.speaker, 60)) for quote in short.quotes)
    closing = "\n".join(_inert(" — ".join(filter(None, quote))) for quote in signed)
    told = "\n\n".join(map(_inert, short.paragraphs))

    def message() -> str:
        in_short = _("In short: {words}", words=told) if told else ""
        return "\n\n".join(filter(None, (opening, in_short, closing))) + "\n"

    while (excess := _length(message()) - LONGEST) > 0 and told != "…":
        told = excerpt(told, max(0, len(told) - 2 - (excess + 1) // 2)).strip()
    return message()


def picture_job(short: Digest) -> Job:
    """Set the picture: with the cover's photo, the map, or the first photo but a drawn card's."""
    story = short.story
    cards = (b for b in story.blocks() if isinstance(b, Passage) and b.style == "drawn")
    drawn = {photo for card in cards for photo in card.photos} - {story.cover}
    fitting = (photo for photo, _ in photos.in_story(story) if photo not in drawn)
    shown = [] if short.map and not story.cover else islice(fitting, 1)
    jpegs = photos.fitted(((photo, _PHOTO_SIDE) for photo in shown), story.pictures)
    photo = "".join(map(photos.data_url, jpegs.values()))
    page = fill("handouts/picture.html", story.language, digest=short, story=story, photo=photo)
    styles = (*design_styles(story.design), "handouts/picture.css")
    return Job(for_print(page), "a5", styles, most_pages=1, as_picture=True)


def _quotable(story: Story) -> Iterator[Quote]:
    body = walk(section for section in story.sections if section.part == "body")
    for passage in (block for block in body if isinstance(block, Passage)):
        for line in passage.lines:
            for run in line.words:
                text = plain((run,))
                is_whole = run.form in ("sentence", "speech") and len(text) <= _LONGEST_QUOTE
                if is_whole and not run.cited and run.source and run.source.field == "text":
                    bare = unquoted(text)
                    yield Quote(run.source.entry, bare, line.speaker, passage.style == "drawn")


def _inert(text: str) -> str:
    """Put text on one line, without its emphasis, and with nothing that pings or formats."""
    plainly = unemphasised(prose.printable(text)).replace(GAP, "(…)")
    return _ACTIVE_COLON.sub("꞉", plainly.translate(_LOOKALIKES))


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
