"""One post for each route that takes one, and a journal in which each has something to do."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from PIL import Image

from journal.notation.forms import field_name, form_fields
from journal.service import devices, erasing, sessions, undoing, writing_up
from journal.service.access import HOST
from tests.logs import MATCH, TABLE, last_entry

CARD = "I bring pancakes, unannounced."
PILE = (TABLE, "/pile support: First.", "/pile support: Second.")
"""Session 6. The others are those of schema-0002.db, where 4 is deleted and 3 has a phone."""


@dataclass(frozen=True)
class Post:
    """The address and a value of the form can be a function of the `Table` that it is sent at."""

    url: str | Callable
    form: dict = field(default_factory=dict)
    after: tuple["Post", ...] = ()
    """What has to be posted first."""
    changes: bool = True
    by_script: bool = False
    """Whether the app's scripts send it too."""
    by_phone: bool = False


CODE = "ABCD" * 6
LOCK = Post("/lock/passphrase", {"new": "one", "again": "one", "code": CODE, "typed": CODE})


def reading(url, form=None):
    return Post(url, form or {}, changes=False)


def file(content, name):
    return lambda _: (io.BytesIO(content), name)


def picture(_):
    Image.new("RGB", (8, 8), "teal").save(content := io.BytesIO(), "JPEG")
    return io.BytesIO(content.getvalue()), "photo.jpg"


def words(text):
    return {field_name("text"): text}


def photo_at(path):
    def url(table):
        [photo] = sessions.view(table.db, HOST, 3).record(3).entry.photos
        return f"/s/3/photos/{photo.id}{path}"

    return url


def first_slip(table):
    return writing_up.proofread(HOST, sessions.view(table.db, HOST, 3))[0].key


def last_write(table):
    return undoing.choices(table.db, HOST, 3).undo.id


def pause_token(table):
    return table.db.pauses.of(sessions.head(table.db, HOST, 3).uid)


def leftovers(table):
    return " ".join(offer.leftover.name for offer in erasing.waiting_offers(table.db, HOST))


def admit_url(table):
    return f"/phones/{devices.waiting(table.db, HOST, 3)[0].id}/admit"


def line(text, number=3):
    return Post(f"/s/{number}/line", {"line": text}, by_script=True)


def writing(path, *first, **form):
    return Post(f"/s/3/story/{path}", form, first, by_script=True)


SUPPORT = dict(form_fields(last_entry(MATCH, "/support Ana to Ben -3 fear: Soup.")))
ADD_PHOTO = Post("/s/3/photos?entry=3", {"photo": picture}, by_script=True)
CUT = Post("/s/3/pause", by_script=True)
ERASE = Post("/s/2/entries/16/erase", {"text": "Waffles."})
LOOK = Post("/import/look", {"text": "Some pasted notes."})
SHARE = Post("/s/3/phones")
APPLY = Post(
    "/join",
    {"code": lambda table: table.site.sharing.codes[3], "player": 2},
    (SHARE,),
    by_phone=True,
)

POSTS = {
    "sending.hand_out": Post("/s/3/recap/ready"),
    "sending.save": Post(
        "/s/3/recap/ready/file", {"format": "html"}, (Post("/s/3/recap/ready"),), False
    ),
    "seasons.make_book": reading("/season/2/book", {"format": "html"}),
    "seasons.start_next": Post("/season/2/next"),
    "seasons.arrange": Post("/season/2/evenings", {"in": 3}),
    "seasons.rename": Post("/season/3/names/4", {"name": "Bell"}, (line("/person Pell: A cook."),)),
    "progress.cancel": reading("/printing/cancel"),
    "home.start": Post("/new/mind-shadows", {"name": ["Ana", "Ben"]}),
    "home.open_sample": Post("/samples/mind-shadows"),
    "importing.upload": replace(LOOK, changes=False),
    "importing.decide": Post(lambda table: table.last.location, {}, (LOOK,)),
    # Setting up and playing
    "setup.save": Post("/s/3/setup", {"newcomer": "Cy"}, by_script=True),
    "table.add": Post("/s/3/entries", SUPPORT, by_script=True),
    "table.add_line": line("The kettle sings."),
    "table.preview_line": reading("/s/3/line/preview", {"line": "/count"}),
    "table.reverse": Post(
        "/s/3/undo", {"write": last_write}, (line("One."), line("Two.")), by_script=True
    ),
    "mending.edit": Post("/s/3/entries/3", {"revision": 1, **words("Waffles.")}, by_script=True),
    "mending.void": Post("/s/3/entries/3/void"),
    "mending.match_the_table": Post("/s/1/numbers", {"1.tokens": "9", "was:1.tokens": "0"}),
    # The paper pile and photos
    "paper.start": Post("/played/mind-shadows", {"name": ["Ana", "Ben"]}),
    "paper.add": Post(
        "/s/6/paper", {field_name("sort"): "support", **words("Third.")}, by_script=True
    ),
    "paper.reverse": Post("/s/6/paper/reverse", {"first": 1}, by_script=True),
    "paper.change": Post("/s/6/paper/2", {"to": 1}, by_script=True),
    "paper.open_match": Post("/s/6/paper/opening", words("The Attic"), by_script=True),
    "paper.close_match": Post("/s/6/paper/closing", {field_name("result"): "won"}, by_script=True),
    "photos.prepared": reading("/s/3/photos/prepared", {"photo": picture}),
    "photos.add": ADD_PHOTO,
    "photos.change": Post(photo_at(""), {"turn": 90}, (ADD_PHOTO,)),
    "photos.remove": Post(photo_at("/remove"), {}, (ADD_PHOTO,)),
    "photos.erase": Post(photo_at("/erase"), {}, (ADD_PHOTO,)),
    # Cut and erasure
    "cut.pause": CUT,
    "cut.resume": Post("/s/3/resume", {"pause": pause_token}, (CUT,), by_script=True),
    "cut.find": reading("/s/3/recent", {"words": "pancakes"}),
    "cut.erase": ERASE,
    "cut.erase_title": Post("/s/3/title/erase"),
    "cut.settle": Post("/erasure", {"erase": leftovers}, (line(f"She said: {CARD}", 1), ERASE)),
    "cut.looked_again": Post(
        "/s/2/entries/54/looked-again", {}, (line("/summary: Breakfast.", 2), ERASE)
    ),
    "cut.erased": reading("/erased", {"session": "unknown"}),
    # Phones
    "phones.share": SHARE,
    "phones.join": APPLY,
    "phones.let_in": Post(admit_url, {}, (APPLY,)),
    "phones.remove": Post("/phones/1/remove"),
    "phones.stop_sharing": Post("/phones/stop", {}, (SHARE,)),
    "phones.share_again": Post("/phones/again", changes=False),
    # Writing up
    "story.retitle": writing("title", text="The week of waffles"),
    "story.summarise": writing("summary", text="We ate."),
    "story.add_line": writing("line", text="The kettle sings.", after=3),
    "story.move": writing("move", line("One."), line("Two."), entry=3, way="down"),
    "story.leave_out": writing("leave-out", entry=3),
    "story.change_kind": writing(
        "kind", line("One."), entry=4, wanted="event", **{field_name("type"): "drain"}
    ),
    "story.retell": writing("retelling", at=3, text="Ben came with breakfast."),
    "story.pick": writing("pick", line("/retell Ana: One."), line("/retell Ben: Two."), entry=4),
    "story.correct": Post("/s/3/story/proofread", {"offer": first_slip}, (line("i ate"),)),
    # Afterwards
    "sending.choose": Post("/s/3/recap/choices", {"depth": "full"}),
    "reflection.write_prompt": Post("/s/3/reflect/prompt", {"text": "Who cooked?"}),
    "sending.download": reading("/s/3/recap", {"format": "markdown"}),
    "reflection.begin": Post("/s/3/reflect", {"way": "each"}),
    "reflection.pick": Post("/s/3/reflect/drop", {"prompt": "stretch"}),
    "reflection.answer": Post("/s/3/reflect/6", {"plan.text": "I will write.", "plan.author": 1}),
    "reflection.print_sheet": reading("/s/3/reflect/print"),
    "reflection.settle_plan": Post(
        "/s/3/plans/2", {"again": "on"}, (line("/reflect Ben step 6 remind: Walk.", 2),)
    ),
    "deck.print_deck": reading("/deck/print"),
    "deck.edit": Post("/kept/1", {"text": "Crumpets.", "was:text": ""}),
    "deck.retire": Post("/kept/1/retire"),
    "deck.reshelve": Post("/kept/3/reshelve", {"kind": "trophy"}),
    "deck.erase": Post("/kept/2/erase"),
    "deck.play": Post("/kept/3/play", {"name": ["Ana", "Ben"]}),
    "search.find": reading("/search", {"text": "pancakes"}),
    "deleting.delete": Post("/s/3/delete"),
    "deleting.bring_back": Post("/deleted/4/back"),
    "deleting.erase": Post("/deleted/4"),
    "settings.download": reading("/backups/download"),
    "settings.decline": reading("/backups/decline"),
    "lock.say_alone": Post("/lock/alone"),
    "lock.set_passphrase": LOCK,
    "lock.remove_passphrase": Post("/lock/remove", {"passphrase": "one"}, (LOCK,)),
    "lock.lock_now": reading("/lock"),
    "lock.unlock": reading("/unlock"),
    "settings.restore": Post(
        "/backups/restore",
        {"automatic": lambda table: table.db.backups.listing()[0].path.name, "earlier": "on"},
        (line("Later."),),
    ),
}
