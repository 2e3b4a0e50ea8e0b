"""The deck of cards and the shelf of Shadows, which are one page."""

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from journal.core.deck import Home
from journal.core.game import game_of
from journal.core.session import Session
from journal.notation.printer import write_effects
from journal.service import deck, erasing, exporting, remembered, sessions, set_up
from journal.service.writing import Write
from journal.web import forms, pages, printing
from journal.web.errors import redraw_on_error
from journal.web.site import actor, db
from journal.web.views import cut
from journal.web.views.home import usual_language

screens = Blueprint("deck", __name__)
screens.add_app_template_filter(write_effects, "effects")


@screens.app_template_global()
def has_kept() -> bool:
    """Whether the deck or the shelf holds anything, since the menu shows no empty place."""
    return any(deck.listing(db(), actor(), home) for home in ("deck", "shelf", "suggestions"))


@screens.app_template_global()
def is_partly_paused(home: Home, session: Session) -> bool:
    return deck.is_partly_paused(db(), actor(), home, game_of(session))


@screens.app_template_global()
def faced_before(session: Session) -> list[deck.Faced]:
    return deck.earlier_evenings(db(), actor(), session)


@screens.get("/deck")
def cards() -> str:
    return render_template(
        "screens/deck/deck.html",
        deck=deck.listing(db(), actor(), "deck"),
        shelf=deck.listing(db(), actor(), "shelf"),
        suggestions=deck.listing(db(), actor(), "suggestions"),
    )


@screens.post("/deck/print")
def print_deck() -> Response:
    redraw_on_error(cards)
    blanks, private = forms.number("blanks") or 0, "private" in request.form
    job = exporting.deck_cards(db(), actor(), printing.paper(), blanks, private=private)
    return printing.download(job, "deck.pdf")


@screens.get("/kept/<int:item_id>")
def show(item_id: int) -> str:
    kept = deck.find(db(), actor(), item_id)
    if kept.kind.home == "shelf":
        names = request.form.getlist("name") or deck.its_players(db(), actor(), kept)
        faced = deck.history(db(), actor(), kept)
        return render_template("screens/deck/shelved.html", kept=kept, faced=faced, names=names)
    return render_template("screens/deck/card.html", kept=kept)


@screens.post("/kept/<int:item_id>")
def edit(item_id: int) -> Response:
    redraw_on_error(show, item_id)
    hint = deck.edit(db(), actor(), item_id, forms.edits())
    return pages.onward(url_for(".cards"), hint or "The card is saved.")


@screens.post("/kept/<int:item_id>/<any(retire, unretire):action>")
def retire(item_id: int, action: str) -> Response:
    deck.retire(db(), actor(), item_id, retired=action == "retire")
    deleted, back = "The card is deleted. You can bring it back.", "The card is back in the deck."
    return pages.onward(url_for(".cards"), deleted if action == "retire" else back)


@screens.post("/kept/<int:item_id>/reshelve")
def reshelve(item_id: int) -> Response:
    deck.reshelve(db(), actor(), item_id, request.form.get("kind", ""))
    return pages.onward(url_for(".cards", _anchor="shelf"))


@screens.post("/kept/<int:item_id>/erase")
def erase(item_id: int) -> Response:
    done = erasing.erase(Write(db(), actor()), erasing.DeckItem(item_id))
    return cut.confirm(done, "It is erased for good.", url_for(".cards"))


@screens.post("/kept/<int:item_id>/play")
def play(item_id: int) -> Response:
    """Start a session that faces this Shadow again, at the first step of the game's set-up."""
    redraw_on_error(show, item_id)
    game, names = deck.find(db(), actor(), item_id).game, request.form.getlist("name")
    settings = remembered.first_entries(db(), actor(), game, names)
    number = sessions.start(db(), actor(), game, names, settings, language=usual_language(names))
    saved = set_up.save(Write(db(), actor(), number), {}, shelved=item_id)
    first = next(iter(game.preparation.steps(saved.played)))
    return pages.onward(url_for("setup.setup", number=number, step=first.id))
