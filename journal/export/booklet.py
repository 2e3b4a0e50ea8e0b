"""A book set for half a sheet, to be printed two pages a side and folded."""

from dataclasses import replace

from journal.core.errors import InputError
from journal.export.pdf import Job
from journal.export.templating import fill
from journal.recap.language import N_
from journal.recap.story import Story

HOW_TO_PRINT = N_("Print on both sides, flipped on the short edge, then fold the stack in half.")


def as_booklet(job: Job, story: Story) -> Job:
    """The same book on halves of its paper. The back cover is that of `story`."""
    if job.paper == "a5":
        raise InputError("A booklet is folded from A4 or Letter sheets.", "paper")
    return replace(
        job,
        paper="a5",
        styles=(*job.styles, "handouts/booklet.css", f"handouts/half-{job.paper}.css"),
        most_pages=job.most_pages and job.most_pages + 1,  # it has gained a cover
        ending=fill("handouts/back.html", story.language, story=story, how_to_print=HOW_TO_PRINT),
    )
