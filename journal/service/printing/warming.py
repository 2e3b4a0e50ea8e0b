"""Getting ready to print, while the table is still playing."""

from contextlib import suppress
from dataclasses import replace

from journal import samples
from journal.core.errors import JournalError
from journal.export.pdf_worker import PdfWorker
from journal.notation.reader import read_log
from journal.recap.story import RecapOptions, Story


def print_samples(worker: PdfWorker) -> None:
    """Print a little of each and drop it, so that no real recap waits for what that loads."""
    from journal.export.html import print_job
    from journal.recap.book import write_story

    for log in samples.logs():
        story = write_story(read_log(log).session, RecapOptions())
        with suppress(JournalError):  # such as having no Pango, which a real recap reports
            worker.typeset(print_job(_one_of_each(story), "a4"))


def _one_of_each(story: Story) -> Story:
    """One block of each kind and style, since each may need a face or a library of its own."""
    kinds = {
        (type(block), getattr(block, "style", "")): block
        for chapter in story.chapters
        for block in chapter.blocks
    }
    return replace(story, chapters=[replace(story.chapters[0], blocks=[*kinds.values()])])
