"""Hypothesis strategies for entries and whole sessions, drawn from the kinds' own declarations."""

from contextlib import suppress

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from journal.core import limits
from journal.core.arguments import Shape, arguments
from journal.core.entries import HOST_OWNER, text_fields
from journal.core.errors import JournalError
from journal.core.session import Record, Session
from journal.core.settings import Rule
from journal.core.text import tidy
from journal.games import GAMES


def seeded(examples):
    """The same examples on every run, and no files left behind."""
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


AWKWARD_NAMES = (
    *("Ana", "Ana Maria", "An", "shadow", "all", "private", "Private Jones", "shared", "to", "in"),
    *("note-private", "text", "new", "role", "for ever", "Dr: No", "Marsh, Teo", "a , b", "，"),
    *('"Doc"', "“Doc”", "O’Neil", "back\\slash", "-3", "+1 joy", "−2", "4", "/cut", "# One"),
    *("Åsa", "Ελένη", "Straße", "שרה", "a b c d e f g", "\u200b x", "Primary Airlock"),
)
AWKWARD_WORDS = (
    *("", " padded ", "two\nlines", "\r", "a\u2028b", "\ufeffmarked", "nul\0", "end\x1a", "a , b"),
    *("/count", "// aside", "# heading", "* heading", ": colon", '"quoted"', "“curled”", "\\n"),
    *("\\u0041", "ends in \\", "private", "tab\there", "e\u0301", "🌒"),
)
BARS = ("fear", "anger", "pain", "sorrow", "guilt", "shame", "joy", "hope", "inner peace")
BARS += ("resistance", "level", "significance")

any_names = st.sampled_from(AWKWARD_NAMES) | st.text(min_size=1, max_size=8)
any_words = st.sampled_from(AWKWARD_WORDS) | st.text(max_size=20)
plain_names = st.sampled_from(("Ana", "Ben", "Cy", "Dee", "Eli", "Fay"))
plain_words = st.sampled_from(("", "The lights go out.", "We walk it off."))
rarely = st.sampled_from([False] * 9 + [True])
games = st.sampled_from(list(GAMES.values()))


@st.composite
def rosters(draw, game, names=any_names):
    """One to four players and a few rooms, the first of them perhaps renamed."""
    roster = game.new_roster()
    for name in draw(st.lists(names, min_size=1, max_size=4)):
        with suppress(JournalError):
            roster.seat(name, draw(st.just("") | names))
    if not roster.players:
        roster.seat("Ana")
    if game.first_room:
        for room in draw(st.lists(st.sampled_from((None, None, 1)), max_size=4)):
            with suppress(JournalError):
                roster.name_room(draw(names), room=room)
    return roster


def values(argument, roster, words=any_words, names=any_names):
    """Anything that one argument can hold."""
    players = st.sampled_from(list(roster.players))
    bars = st.sampled_from(BARS) | st.sampled_from(BARS[:5]) | names
    match argument.shape:
        case Shape.PLAYER:
            return st.sampled_from([*roster.players, *argument.choices])
        case Shape.PLAYERS:
            return st.lists(players, min_size=1, max_size=3)
        case Shape.ROOM:
            return st.sampled_from(list(roster.rooms))
        case Shape.NUMBER:
            low, high = argument.bounds.low, argument.bounds.high
            return st.integers(max(low, -2), min(high, 14)) | st.integers(low, high)
        case Shape.CHOICE:
            return st.sampled_from(argument.choices)
        case Shape.FLAG:
            return st.booleans()
        case Shape.NAME:
            return bars
        case Shape.EFFECTS:
            effect = st.fixed_dictionaries({"amount": st.integers(-14, 14), "bar": bars})
            return st.lists(effect, min_size=1, max_size=3)
        case Shape.TEXT:
            return words


@st.composite
def entries(draw, kind, roster, words=any_words, names=any_names):
    """An entry of one kind, with any of its words private to anyone."""
    given = {}
    for argument in arguments(kind):
        if argument.required or draw(st.booleans()):
            given[argument.name] = draw(values(argument, roster, words, names))
    if issubclass(kind, Rule):
        given |= draw(_settings(kind, names))
    owners = st.sampled_from([HOST_OWNER, *roster.players])
    private = st.dictionaries(st.sampled_from(text_fields(kind)), owners, max_size=2)
    entry = _checked(kind, given | {"private": draw(private)})
    return entry or draw(entries(kind, roster, words, names))


@st.composite
def sessions(draw, game=None, words=any_words, names=any_names, most=12, *, mended=False):
    """Entries in any order. A session that is `mended` also has voided entries and revisions."""
    game = game or draw(games)
    roster = draw(rosters(game, names))
    title = tidy(draw(words))[: limits.TITLE]
    session = Session(game, title, draw(st.none() | st.dates()), roster)
    kinds = draw(st.lists(st.sampled_from(game.entries), min_size=most // 3, max_size=most))
    for number, kind in enumerate(kinds, 1):
        of_kind = entries(kind, roster, words, names)
        history = tuple(draw(st.lists(of_kind, max_size=2))) if mended else ()
        voided = mended and draw(st.booleans())
        entry = draw(of_kind).model_copy(update={"omitted": draw(rarely), "carried": draw(rarely)})
        record = Record(number, entry, len(history) + 1, voided, history=history)
        session.records.append(record)
    return session


@st.composite
def _settings(draw, kind, names):
    setting = draw(st.sampled_from(kind.settings))
    if setting.numeric:
        value = st.integers(1, 20).map(str) | st.just(setting.default)
    else:
        value = st.sampled_from(setting.choices) if setting.choices else names
    return {"name": setting.name, "value": draw(value)}


def _checked(kind, given):
    """Some kinds take only certain arguments together; for those the caller draws again."""
    try:
        return kind.checked(given)
    except JournalError:
        return None
