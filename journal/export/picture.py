"""An evening as one picture, upright as a phone shows it."""

from itertools import islice

from journal.export import photos
from journal.export.drawings import for_print
from journal.export.html import design_styles
from journal.export.pdf import Job
from journal.export.templating import fill
from journal.recap.digest import Digest, drawn_cards

_PHOTO_SIDE = 1000


def picture_job(digest: Digest) -> Job:
    """It shows the cover's photo, or else the map, or else the first photo but a drawn card's."""
    story = digest.story
    drawn = {photo for card in drawn_cards(story) for photo in card.photos} - {story.cover}
    fitting = (photo for photo, _ in photos.in_story(story) if photo not in drawn)
    shown = [] if digest.map and not story.cover else islice(fitting, 1)
    jpegs = photos.fitted(((photo, _PHOTO_SIDE) for photo in shown), story.pictures)
    photo = "".join(map(photos.data_url, jpegs.values()))
    page = fill("handouts/picture.html", digest=digest, story=story, photo=photo)
    styles = (*design_styles(story.design), "handouts/picture.css")
    return Job(for_print(page), "a5", styles, most_pages=1, as_picture=True)
