"""The pages as a browser without scripts gets them."""

import io
import re
from html.parser import HTMLParser

import pytest
from hypothesis import given

from journal.core import limits
from journal.core.entries import text_fields
from journal.games import GAMES
from journal.notation.completion import complete
from journal.service import sessions
from journal.service.access import HOST
from tests import strategies
from tests.logs import MATCH, SHIP, WORKED, session_of, worked_log

SCREENS = (
    "",
    "/story",
    "/story?numbers=on",
    "/numbers",
    "/setup",
    "/recent",
    "/phones",
    "/new",
    "/reflect",
)
MARKUP = "<i id=typed>'&\""


class Form(HTMLParser):
    """The fields that the form which posts to `action` would send, left as it was drawn."""

    def __init__(self, html, action):
        super().__init__()
        self.action, self.inside, self.open, self.fields = action, False, None, {}
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.inside = given.get("action") == self.action
        elif not self.inside:
            return
        elif tag in ("textarea", "select"):
            self.open = tag, given["name"]
        elif tag == "option" and "selected" in given:
            self.fields[self.open[1]] = [given["value"]]
        elif tag == "input" and ("checked" in given or given["type"] not in ("radio", "checkbox")):
            self.fields.setdefault(given["name"], []).append(given["value"])

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.fields[self.open[1]] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        if tag in ("textarea", "select"):
            self.open = None


@pytest.mark.slow
def test_every_screen_draws_any_session(client, db):
    @strategies.seeded(15)
    @given(strategies.sessions())
    def check(session):
        number = sessions.store(db, HOST, session)
        entries = [f"/entries/{record.id}" for record in session.records[:5]]
        assert {client.get(f"/s/{number}{path}").status_code for path in [*SCREENS, *entries]} == {
            200
        }

    check()


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_session_without_players_has_every_screen_and_a_form_for_every_kind(client, stored, game):
    stored(f"/game {game.slug}")
    paths = [*SCREENS, *(f"/new/{kind}" for kind in game.kinds)]
    assert {client.get(f"/s/1{path}").status_code for path in paths} == {200}


@pytest.mark.slow
@pytest.mark.parametrize("game", WORKED)
def test_saving_an_edit_form_as_it_was_drawn_changes_nothing(client, stored, db, game):
    stored(worked_log(game), '/narrate text "two\\nlines" private Ben')
    before = sessions.view(db, HOST, 1).records
    for record in before:
        url = f"/s/1/entries/{record.id}"
        assert client.post(url, data=Form(client.get(url).text, url).fields).status_code == 303
    assert sessions.view(db, HOST, 1).records == before


@pytest.mark.slow
@pytest.mark.parametrize("game", ["among-shadows", "mind-shadows"])
def test_typed_markup_stays_text(client, stored, game):
    name = '"' + MARKUP.replace('"', '\\"') + '"'
    lines = {
        "among-shadows": [
            f"/scene in {name}",
            f"/card {name} mystery",
            f"/clue Ana for {name}",
            "/death Ana",
        ],
        "mind-shadows": [
            "/shadow emotion pain",
            f"/gift Ana to {name}",
            f"/super Ana to all +4 {name}",
            "/field 1",
        ],
    }[game]
    stored(
        f"/game {game}\n/title: {MARKUP}\n/player {name}: {MARKUP}\n/player Ana",
        *(f"{line}: {MARKUP}" for line in lines),
    )
    pages = [client.get(f"/s/1{path}") for path in (*SCREENS, "/entries/1", "/entries/3")]
    pages += [client.get("/s/1/dialogs")]
    pages += [client.get("/"), client.get(f"/new/{game}")]
    pages += [client.post("/s/1/line", data={"line": f"/{MARKUP}"}, follow_redirects=True)]
    assert [page.request.path for page in pages if "<i id" in page.text] == []
    assert "&lt;i id=typed&gt;" in pages[0].text
    assert (
        "<i id" not in client.post("/s/1/line/preview", data={"line": f"/{MARKUP}"}).json["preview"]
    )


@pytest.mark.parametrize("game", WORKED)
@pytest.mark.parametrize("share", [0.6, 1], ids=["in play", "over"])
def test_private_words_stay_folded_on_the_hosts_screen(client, db, game, share):
    session = session_of(worked_log(game))
    del session.records[int(share * len(session.records)) :]
    for record in session.records:
        fields = text_fields(type(record.entry))
        secrets = dict.fromkeys(fields, "Quagga") | {"private": dict.fromkeys(fields, 1)}
        record.entry = record.entry.model_copy(update=secrets)
    sessions.store(db, HOST, session)
    pages = {path: client.get(f"/s/1{path}").text for path in (*SCREENS, "/reflect/3")}
    folded = re.compile(r'<details class="private">.*?</details>', re.DOTALL)
    assert "Quagga" in pages["/story?numbers=on"]
    assert [path for path, page in pages.items() if "Quagga" in folded.sub("", page)] == []


@pytest.mark.parametrize("game", WORKED)
def test_the_table_shows_the_recaps_pictures_at_the_end(client, stored, game):
    stored(worked_log(game))
    assert {*re.findall(r'class="figure-(\w+)"', client.get("/s/1").text)} == {*GAMES[game].figures}


def test_a_shadows_name_is_in_no_list_title_or_link(client, stored):
    stored(MATCH)
    assert "Empty Calendar" not in client.get("/").text
    pages = "".join(
        client.get(f"/s/1{path}").text
        for path in (*SCREENS, "/send", "/story/proofread", "/entries/1")
    )
    assert "Empty Calendar" in pages
    assert not re.search(r'(<title>|(href|action)=")[^<"]*Empty', pages)


def test_a_malformed_entry_is_refused_beside_its_field_with_the_words_kept(client, stored):
    stored(MATCH)
    typed = {"kind": "support", "giver": "1", "target": "2", "effects": "fear", "text": "I stay."}
    response = client.post("/s/1/entries", data={f"entry:{n}": v for n, v in typed.items()})
    assert response.status_code == 422
    assert re.search(
        r'name="entry:effects".*?</label>\s*<p class="problem"[^>]*>An effect starts',
        response.text,
        re.DOTALL,
    )
    assert Form(response.text, "/s/1/entries").fields["entry:text"] == ["I stay."]


def test_a_plain_form_sent_twice_saves_once_and_again_if_its_words_differ(client, stored, db):
    stored(SHIP)
    for line in ("One.", "One.", "Two."):
        client.post("/s/1/line", data={"key": "drawn-once", "line": line})
    assert [entry.text for entry in sessions.view(db, HOST, 1).entries()] == ["One.", "Two."]


@pytest.mark.parametrize("elsewhere", ["//elsewhere.example", "http://elsewhere.example", "/\\x"])
def test_a_form_leads_on_only_to_our_own_pages(client, stored, elsewhere):
    stored(SHIP)
    assert client.post("/s/1/line", data={"line": "x", "next": elsewhere}).location == "/s/1"


def test_the_pulse_is_quiet_until_something_changes(client, stored):
    stored(SHIP)
    assert client.get("/s/1/pulse?seen=0").status_code == 204
    client.post("/s/1/line", data={"line": "/cut"})
    assert client.get("/s/1/pulse?seen=0").json == {"pulse": "0-paused"}


def test_a_second_game_takes_two_taps_and_keeps_the_settings(client, stored, db):
    stored(MATCH, "/rule max-level 20")
    again = re.findall(r'name="name" value="([^"]+)"', client.get("/new/mind-shadows").text)
    client.post("/new/mind-shadows", data={"name": again})
    session = sessions.view(db, HOST, 2)
    assert [player.name for player in session.roster.players.values()] == ["Ana", "Ben"]
    assert [(rule.name, rule.value) for rule in session.entries()] == [("max-level", "20")]


@pytest.mark.parametrize(("names", "cause"), [([" "], "at least one"), (["Ana", "ANA"], "already")])
def test_a_session_needs_names_that_differ(client, db, names, cause):
    response = client.post("/new/among-shadows", data={"name": names})
    assert (response.status_code, cause in response.text) == (422, True)
    assert sessions.listing(db, HOST) == []


def upload(client, content, name="notes.txt"):
    sent = {"file": (io.BytesIO(content), name)}
    return client.post("/import/look", data=sent, follow_redirects=True)


def test_an_import_shows_its_warnings_and_then_opens_the_session(client):
    look = upload(client, f"{SHIP}/clu Ana for Ben: Soot.".encode("utf-16"))
    assert "Line 5" in look.text
    assert "Imported 1 entry." in client.post(look.request.path, follow_redirects=True).text


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"\x89PNG\r\n\x1a\n\0\0", "binary"), (b'{"format": ', "damaged"), (b"", "empty")],
)
def test_a_bad_upload_is_named_and_stores_nothing(client, db, content, cause):
    assert cause in upload(client, content).text
    assert sessions.listing(db, HOST) == []


def test_an_upload_over_the_limit_is_refused(client):
    assert f"{limits.FILE_BYTES:,} bytes" in upload(client, b"x" * (limits.FILE_BYTES + 1)).text


@pytest.mark.parametrize(
    "path", ["/s/9", "/s/1/entries/9", "/s/1/story?at=9", "/s/" + "9" * 30, "/help/none.md"]
)
def test_what_is_not_there_is_said_plainly(client, stored, path):
    stored(SHIP)
    response = client.get(path)
    assert (response.status_code, 'class="problem"' in response.text) == (404, True)


def test_a_sample_is_stored_once(client, db):
    places = [client.post("/samples/mind-shadows").location for _ in range(2)]
    assert (places, len(sessions.listing(db, HOST))) == (["/s/2"] * 2, 2)


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("/cl", ["/clue ", "/close "]),
        ("/clue b", ["/clue Ben "]),
        ("/clue Ben f", ["/clue Ben for "]),
        ("/clue Ben for Ana, c", ["/clue Ben for Ana, Cy "]),
        ("/scene in primary a", ["/scene in Primary Airlock "]),
        ("/scene in gal", ["/scene in Galley "]),
        ("/scene in ho", ['/scene in "Hole in the hull" ']),
        ("/escape Ana answer no-", ["/escape Ana answer no-but ", "/escape Ana answer no-and "]),
        (
            "/harder Ana to Ben offer re",
            ["/harder Ana to Ben offer refused ", "/harder Ana to Ben offer replaces "],
        ),
        ('/scene in "unfinis', []),
        ("plain words", []),
    ],
)
def test_completions(typed, lines):
    found = complete(typed, session_of(SHIP), ["Galley", "Hole in the hull"])
    assert [completion.line for completion in found] == lines


@pytest.mark.parametrize("name", ["entry:text", "entry2:question", "text", "a.text", "now.text"])
def test_a_form_that_cannot_be_drawn_again_gives_back_what_was_typed(client, name):
    answer = client.post("/s/9/entries", data={"entry:kind": "narrate", name: "The quagga ran."})
    assert answer.status_code == 404
    assert re.findall(r"<textarea.*?>(.*?)</textarea>", answer.text) == ["The quagga ran."]
