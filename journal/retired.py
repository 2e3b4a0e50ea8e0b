"""What a release offered and the journal no longer uses. Only `journal.moved` leads here."""

from collections import Counter
from collections.abc import Mapping, Sequence
from string import Formatter
from typing import Any

from journal.core.deck import Home
from journal.core.game import Game
from journal.core.recap.story import Line, Words
from journal.export.formats import FORMATS
from journal.export.session_json import write_json
from journal.notation.printer import write_log
from journal.service import deck
from journal.store.deck_items import Kept

WHOLE = {"json": write_json, "log": write_log}
SUFFIXES = {name: each.suffix for name, each in FORMATS.items()}
SHIP_PASSAGES = {
    "says": ("{who} says, {words}", "{who} speaks: {words}", "{who}: {words}"),
    "asks": ("{words} {who} asks.", "{who} asks, {words}"),
    "bare speech": ("{who} speaks.", "{who} has something to say."),
    "test": (
        "It will not be easy for {who}.",
        "{who} is put to the test.",
        "Now it comes down to {who}.",
        "{who} takes a risk.",
    ),
    "stakes": ("At stake: {stakes}", "What hangs on it: {stakes}"),
    "answer": ("The answer is {answer}.", "The cards say {answer}.", "The reply: {answer}."),
    "bare dream": ("What is in the dream stays untold.", "The dream is not set down here."),
    "bare trace": ("Something has been here.", "The Creature leaves a trace."),
    "bare clue": ("Something comes to light.", "Another piece turns up.", "There is a lead."),
    "bare solution": ("The answer is found.", "This Mystery is one no longer."),
    "bare fate": ("It comes true.", "What was foretold now happens."),
    "bare death": ("{who} dies aboard the Alecto.", "This is where {who} dies."),
    "escape": ("Does {who} get out alive?", "Is there a way out for {who}?"),
    "escaped": ("{who} gets out.", "{who} leaves the Alecto alive."),
    "perished": ("{who} does not get out.", "{who} never leaves the Alecto."),
    "ending": ("Does it end well for {who}?", "Is there a happy ending for {who}?"),
}
SHIP_STORY = {
    "present": ("With {who}.", "Present: {who}."),
    "bare scene": ("Nothing of this scene is set down.", "This scene passes without a record."),
}
MIND_PASSAGES = {
    "negative": ("Something went wrong:", "The turn brought bad news:", "This happened:"),
    "positive": ("Something good happened:", "The turn brought good news:"),
    "bare event": ("Something happened that stirred {emotion}.", "An event brought {emotion}."),
    "drain": ("The turn began by wearing everyone down.", "Everyone had a little less to give."),
    "boost": ("Everyone caught their breath.", "The turn began with new strength for all."),
    "significance": ("The Shadow came to matter more.", "The Shadow loomed a little larger."),
    "gifts": ("It was time to give each other strengths.", "New strengths went round the table."),
    "gift": ("{giver} saw a strength in {who}", "{giver} gave {who} a super power"),
    "target": (
        "The Shadow turned to {who}.",
        "The Shadow chose {who}.",
        "The Shadow came for {who}.",
    ),
    "says": ("It said", "It spoke", "Its words were"),
    "says again": ("It said again", "It repeated", "It came back to this"),
    "does": ("It acted", "It did this"),
    "does again": ("It did this again", "Once more it acted"),
    "bare says": ("It spoke.", "It had something to say."),
    "bare does": ("It acted.", "It made its move."),
    "worst": ("It did its worst.", "It did the worst that it could."),
    "worst told": ("It did its worst", "This was its worst"),
    "Destruction": ("It drew on Destruction", "It brought Destruction"),
    "Devastation": ("It drew on Devastation", "It brought Devastation"),
    "for": ("{giver} turned to {who}", "{giver} had {card} for {who}", "From {giver} to {who}"),
    "against": ("{giver} faced the Shadow", "{giver} answered the Shadow", "{giver} pushed back"),
    "super": ("{giver} used a super power {aim}", "{giver} called on a strength {aim}"),
    "written": ("{giver} wrote a new card {aim}", "{giver} filled a blank card {aim}"),
    "second": ("And {aim}", "Then, {aim}", "Another card, {aim}"),
    "bare card": ("{giver} played {card} {aim}.", "There was {card} from {giver} {aim}."),
    "breakdown": ("{who} had no Resistance left.", "It was too much for {who}, for now."),
    "recovery": ("{who} was back.", "{who} found some Resistance again."),
}


class Phrasebook:
    """Several forms for each thing to be said, taken in turn, so that none follows itself."""

    def __init__(self, forms: Mapping[str, Sequence[str]]) -> None:
        self._forms = forms
        self._used: Counter[str] = Counter()

    def say(self, key: str, **values: str | Line) -> Line:
        forms = self._forms[key]
        form = forms[self._used[key] % len(forms)]
        self._used[key] += 1
        line: list[str | Words] = []
        for literal, name, _, _ in Formatter().parse(form):
            value = values[name] if name else ()
            line += [literal, *((value,) if isinstance(value, str) else value)]
        return tuple(filter(None, line))


def kept_for(game: Game[Any], home: Home) -> list[Kept]:
    """What is in the deck or on the shelf and not retired, within a request."""
    from journal.web.site import actor, db

    return [kept for kept in deck.listing(db(), actor(), home, game) if not kept.retired]
