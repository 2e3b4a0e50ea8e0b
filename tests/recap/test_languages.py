"""All that the table hears or keeps is in its language, and its words follow that one's rules."""

import datetime
import gettext
import re
from dataclasses import replace

import pytest

from journal import paths
from journal.export.season import write_html
from journal.export.session_json import read_json, write_json
from journal.notation.printer import write_log
from journal.notation.reader import read_log
from journal.recap import language
from journal.recap.polish import Tidier
from journal.recap.proofreading import offers
from journal.recap.season import write_season
from journal.recap.story import DEPTHS, RecapOptions
from journal.service import deck, exporting, seasons, sessions
from journal.service.access import HOST
from scripts import catalogues
from tests.logs import MATCH, SHIP, session_of, worked_log
from tests.recap.reading import Page, text_of, told

SWEDISH = worked_log("sv-mind")
PILE = "/pile support by Ana for Ben -3 fear: Te.\n/pile event\n/outcome won"
LOGS = ("among-shadows", "mind-shadows", "crowded-ship", "hurried-mind", "sv-mind", "sv-notes")
NAMES = "Shadow Journal, Mind Shadows, A Shadow Among Shadows, A4, Letter, A5"


def test_no_message_is_missing_or_stale():
    """To mend this, run `python -m scripts.catalogues` and translate what it lists."""
    wanted = catalogues.messages()
    found = {tag: [*catalogues.faults(catalogues.read(tag), wanted)] for tag in language.shipped()}
    assert found
    assert not any(found.values()), found


def test_the_check_names_each_kind_of_fault():
    known = {("Old",): ("Gammal",), ("{name} dies.",): ("{namn} dör.",), ("New",): ("",)}
    found = catalogues.faults(known, {("{name} dies.",), ("New",)})
    assert [*found] == ["stale: Old", "missing: New", "wrong places: {name} dies."]


class MadeUp(gettext.NullTranslations):
    """Writes the messages that the catalogues hold in Cyrillic letters."""

    known = frozenset(form for forms in catalogues.read("sv") for form in forms)

    def gettext(self, message):
        return cyrillic(message) if message in self.known else message

    def ngettext(self, one, several, count):
        return self.gettext(several)


def cyrillic(text):
    return re.sub(r"(\{\w+\})|[A-Za-z]", lambda f: f[1] or chr(0x430 + ord(f[0]) % 32), text)


@pytest.fixture
def made_up(monkeypatch):
    """Return a log's session in the made-up language, with no Latin letter in what was typed."""
    monkeypatch.setattr(language, "load", lambda tag: language.Language(tag, MadeUp()))

    def translated(log):
        session = read_log(log).session
        session.language, session.title, roster = "ru", cyrillic(session.title), session.roster
        for p in [*roster.players.values()]:
            roster.seat(cyrillic(p.name), cyrillic(p.character), player=p.id)
        roster.rooms |= {room: cyrillic(name) for room, name in roster.rooms.items() if room > 1}
        for record in session.records:
            words = {name: cyrillic(text) for name, text in record.entry.words().items()}
            record.entry = record.entry.model_copy(update=words)
        return session

    return translated


def english_in(text, log):
    """The emotions that a table names are its own words."""
    own = " ".join(re.findall(r"positive-emotions (.*)", log)).lower()
    text = re.sub("|".join(NAMES.split(", ")), "", text)
    return sorted({w for w in re.findall(r"[A-Za-z]{2,}", text) if w.lower() not in own})


@pytest.mark.parametrize("log", [*map(worked_log, LOGS), MATCH + PILE], ids=[*LOGS, "pile"])
def test_a_recap_in_a_made_up_language_shows_no_english(made_up, log):
    session, options = made_up(log), RecapOptions(include_private=True)
    pages = [exporting.render(session, "html", replace(options, depth=d)) for d in DEPTHS]
    texts = [text_of(page.content, "html") for page in pages]
    texts.append(text_of(exporting.render(session, "markdown", options).content, "markdown"))
    texts.append(exporting.render(session, "chat", options).content.decode())
    assert not (found := english_in(" ".join(texts), log)), " ".join(found)


@pytest.mark.parametrize("name", ["sv-mind", "sv-ship"])
def test_so_do_the_reflection_its_sheets_and_the_pause(made_up, db, client, name):
    number = sessions.store(db, HOST, made_up(worked_log(name)))
    steps = ("reflect", *(f"reflect/{step}" for step in range(1, 8)), "reflect/done", "stop")
    pages = [client.get(f"/s/{number}/{step}").text for step in steps]
    shown = [re.search(r'<main [^>]*lang="ru".*</main>', page, re.DOTALL)[0] for page in pages]
    shown.append(re.search(r'<section id="pause".*?</section>', pages[0], re.DOTALL)[0])
    shown.append(exporting.prompt_sheet(db, HOST, number, "a4").html)
    shown += (exporting.take_home_page(db, HOST, number, player, "a4").html for player in (1, 3))
    assert not (found := english_in(Page("".join(shown)).text, worked_log(name))), " ".join(found)


def test_so_do_the_deck_and_the_book(made_up, db, monkeypatch):
    monkeypatch.setattr(exporting, "load", language.load)
    number = sessions.store(db, HOST, made_up(SWEDISH))
    offered = (candidate.offer for candidate in deck.candidates(db, HOST, number))
    deck.keep(db, HOST, number, {offer.key: offer.item.kind for offer in offered})
    seasons.start_next(db, HOST, number)
    book = write_season(exporting.for_a_book(db, HOST, seasons.evenings(db, HOST, number)))
    pages = write_html(book), exporting.deck_cards(db, HOST, "a4", 0, private=False).html
    assert not (found := english_in(Page("".join(pages)).text, SWEDISH)), " ".join(found)


@pytest.mark.parametrize(
    ("tag", "typed", "form", "printed"),
    [
        ("es", "¿vienes a cenar", "sentence", "¿Vienes a cenar?"),
        ("es", "hola. ¡corre", "sentence", "Hola. ¡Corre!"),
        ("es", "quién borró los registros", "question", "¿Quién borró los registros?"),
        ("es", "«no suban»", "speech", "«No suban»."),
        ("es", "«dónde está Pell»", "speech", "«¿Dónde está Pell?»"),
        ("es", "la sra. Pell mira el sol", "sentence", "La sra. Pell mira el sol."),
        ("de", "sie sagt \"geht's\" bzw. 'nein'", "sentence", "Sie sagt „geht’s“ bzw. ‚nein‘."),
        ("de", "„was bleibt“", "speech", "„Was bleibt.“"),
        ("de", "wer war das", "question", "Wer war das?"),
        ("sv", 'sjung "vem kan segla" t.ex. ihop', "sentence", "Sjung ”vem kan segla” t.ex. ihop."),
        ("sv", '”sjung "vem kan segla"”', "speech", "”Sjung ’vem kan segla’.”"),
        ("sv", "is på sjön", "question", "Is på sjön."),
    ],
)
def test_words_are_tidied_by_their_own_rules(tag, typed, form, printed):
    assert Tidier(["Sol"], [], language.load(tag)).text(typed, form) == printed


@pytest.mark.parametrize(
    ("tag", "words", "printed"),
    [
        ("sv", "Sjung ”Vem kan segla” ihop.", "”Sjung ’Vem kan segla’ ihop.”"),
        ("de", 'ruf "Halt" und „Los“', "„ruf ‚Halt‘ und ‚Los‘“"),
        ("es", "Cantar «Cielito lindo».", "«Cantar “Cielito lindo”»."),
        ("en", 'a 6" or 8" pipe', '“a 6" or 8" pipe”'),
        ("tr", 'iyi "ki"', '“iyi "ki"”'),
    ],
)
def test_a_quotation_within_a_quotation_gets_the_inner_marks(tag, words, printed):
    assert language.load(tag).quoted(words) == printed


def test_words_in_an_unknown_language_print_as_they_were_typed():
    log = f'{SHIP}/language tr\n/date 14 Mart 2026\n/scene: iyi "ki" dont'
    assert 'iyi "ki" dont' in (page := told(log, "html"))
    assert "14 Mart 2026" in page
    assert offers(session_of(log)) == []


@pytest.mark.parametrize(
    ("last", "joined"), [("Inés", "e Inés"), ("Hilda", "e Hilda"), ("Iago", "y Iago")]
)
def test_a_spanish_list_minds_the_sound_of_its_last_name(last, joined):
    log = f"/game among-shadows\n/language es\n/player Ana\n/player {last}\n/scene"
    assert set(re.findall(f"Ana [ye] {last}", told(log, "html"))) == {f"Ana {joined}"}


def test_a_message_leaves_a_players_marks_alone():
    assert "100% {x} dör" in told(f"{SHIP}/language sv\n/rename Ana: 100% {{x}}\n/death 100%")


@pytest.mark.parametrize(
    ("tag", "typed"),
    [
        ("de", "14. März 2026"),
        ("de", "Samstag, den 14. Marz 2026"),
        ("de", "March 14th, 2026"),
        ("sv", "lördag 14:e mars 2026"),
        ("es-MX", "sábado, 14 de marzo de 2026"),
        ("fi", "14. maaliskuuta 2026"),
        ("ja", "2026年3月14日"),
    ],
)
def test_a_date_is_read_in_the_language_wherever_that_is_named(tag, typed):
    assert session_of(f"/date {typed}\n/language {tag}").date == datetime.date(2026, 3, 14)


def test_the_language_is_in_the_log_and_the_json():
    session = session_of(SHIP, "/language PT_br")
    copies = (session_of(write_log(session)), read_json(write_json(session)))
    assert [copy.language for copy in copies] == ["pt-BR", "pt-BR"]
    assert "such as sv" in read_log("/language Swedish").warnings[0]


def test_a_hidden_name_in_small_letters_may_be_a_word_of_the_language():
    log = f"{SHIP}/language sv\n/player Hans\n/scene: då tar Hans hans nyckel"
    assert "Då tar Per […] nyckel." in told(log, players={4: "Per"})


def test_the_language_is_the_browsers_at_first_and_then_each_groups_own(client, db):
    def start(*names, **form):
        client.post("/new/notes", data={"name": list(names), **form}, headers=swedish)
        return max(sessions.listing(db, HOST), key=lambda row: row.session.number).session.language

    swedish = {"Accept-Language": "sv-SE,sv;q=0.9,en;q=0.8"}
    assert '<option value="sv" selected>' in client.get("/new/notes", headers=swedish).text
    assert [start("Maja"), start("Jana", language="de"), start("Cy"), start("Maja")] == [
        *("sv", "de", "de", "sv")
    ]
    client.post("/s/1/setup", data={"language": "es", "was:language": "sv"})
    client.post("/s/1/cut")
    assert "En pausa" in client.get("/s/1").text


@pytest.mark.slow
def test_a_swedish_evening_is_printed_in_swedish():
    printed = told(SWEDISH, "pdf")
    assert "14 mars 2026" in printed
    assert "Mamma kände igen mig. En god nyhet väckte glädje." in printed


def test_no_style_sheet_of_the_screens_writes_words():
    """No catalogue could translate them."""
    sheets = [*(paths.PACKAGE / "web").rglob("*.css"), *(paths.TEMPLATES / "games").rglob("*.css")]
    assert sheets
    assert [s.name for s in sheets if re.search(r'content: "[^"]*\w', s.read_text("utf-8"))] == []
