"""What a release offered and the journal no longer uses. Only `journal.moved` leads here."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from string import Formatter
from typing import Any, Literal, get_args

from journal.cli.common import read_files
from journal.core.board import Place
from journal.core.deck import Home
from journal.core.entries import Entry, Narration
from journal.core.game import Game
from journal.core.recap.folding import Fact, sentences
from journal.core.recap.manuscript import anchor
from journal.core.recap.phrases import speech, typed, words
from journal.core.recap.story import Checklist, Line, Passage, Row, Words
from journal.core.replay import PlayedEntry
from journal.core.roster import Roster
from journal.core.session import Record, Session
from journal.export.formats import FORMATS
from journal.export.session_json import write_json
from journal.games import mind_shadows
from journal.games.among_shadows.recap.passages import Teller as ShipTeller
from journal.games.mind_shadows import count, entries
from journal.games.mind_shadows.recap import cards
from journal.games.mind_shadows.recap.passages import Teller as MindTeller
from journal.notation.printer import write_log
from journal.service import deck
from journal.service.access import HOST
from journal.service.privacy import pausing
from journal.store.deck_items import Kept
from journal.store.deletion import Taken
from journal.web.site import Site, actor, db

RecapFormat = Literal["pdf", "html", "markdown"]
RECAP_FORMATS = get_args(RecapFormat)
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
    return [kept for kept in deck.listing(db(), actor(), home, game) if not kept.retired]


def read_file(path: Path, game: str | None = None, encoding: str = "") -> Session:
    return read_files([str(path.absolute())], game, encoding)[0]


def quoted(text: str) -> Line:
    """In quotation marks, unless the player typed their own."""
    return speech("", _alone(Narration(text=text)))


def written_cards(roster: Roster, steps: list[PlayedEntry]) -> Checklist | None:
    """The cards that were written on the spot, each wording once."""
    rows: dict[str, Row] = {}
    for step in steps:
        card = step.entry
        if isinstance(card, entries.Gift) and card.new:
            source = f"A super power from {roster.name(card.giver)}"
            row = Row(f"{source} for {roster.name(card.receiver)}", typed(card.text))
        elif isinstance(card, entries.PlayerCard) and card.new:
            row = Row(
                f"{card.title} from {roster.name(card.giver)}", typed(card.text), anchor(step)
            )
        else:
            continue
        if row.line:
            rows.setdefault(card.text, row)
    return Checklist([*rows.values()]) if rows else None


# Each of these gives an attribute of the object that it is called with.


def outlook(game: Game[Any]) -> Callable[[Any], object]:
    return count.work_out if game is mind_shadows.GAME else lambda _: None


def paused(site: Site) -> frozenset[int]:
    return frozenset(pause.number for pause in pausing.current(site.db, HOST))


def everything(taken: Taken) -> set[str]:
    return taken.kept | {text.uid for text in taken.copies}


def ship_say(teller: ShipTeller) -> Callable[..., Line]:
    return _phrasebook(teller, SHIP_PASSAGES).say


def mind_say(teller: MindTeller) -> Callable[..., Line]:
    return _phrasebook(teller, MIND_PASSAGES).say


def ship_passage(teller: ShipTeller) -> Callable[[Entry], Passage]:
    return lambda entry: _as_passage(teller.telling(entry, _alone(entry)))


def mind_passage(teller: MindTeller) -> Callable[[Entry, PlayedEntry], Passage]:
    return partial(_mind_passage, teller)


def has_shadow(teller: MindTeller) -> bool:
    return "_has_shadow" in vars(teller)


def _mind_passage(teller: MindTeller, entry: Entry, step: PlayedEntry) -> Passage:
    teller.read(step)
    if face := cards.face_of(step):
        return cards.laid(face, teller.roster, with_purpose=True)
    match entry:
        case entries.Event():
            return _as_passage(teller.event(entry, step))
        case entries.Gift():
            return _as_passage(teller.gift(entry, step))
        case entries.Attack():
            return teller.attacks([(entry, step)])
        case entries.Shadow():
            vars(teller)["_has_shadow"] = True
    is_on_the_card = isinstance(entry, entries.Shadow | entries.ShadowField) and has_shadow(teller)
    return Passage("prose", [] if is_on_the_card else [words(step)])


def _phrasebook(teller: object, forms: Mapping[str, Sequence[str]]) -> Phrasebook:
    own: Phrasebook = vars(teller).setdefault("_phrasebook", Phrasebook(forms))
    return own


def _as_passage(telling: Passage | Fact) -> Passage:
    return Passage("prose", [sentences([telling])]) if isinstance(telling, Fact) else telling


def _alone(entry: Entry) -> PlayedEntry:
    return PlayedEntry(Record(0, entry), Place())
