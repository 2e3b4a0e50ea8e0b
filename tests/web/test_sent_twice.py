"""Every route that takes a post is sent one twice, and once more after a restart."""

import io
import re
import secrets
import shutil
from contextlib import closing

import pytest

from journal import paths
from journal.export.pdf import Pdf
from journal.export.pdf_worker import PdfWorker
from journal.service import sessions
from journal.service.access import HOST
from journal.web.app import create_app
from tests.browsers import mock_network, stranger
from tests.logs import session_of
from tests.store.journals import place, rows_in
from tests.web.posts import PILE, POSTS

pytestmark = pytest.mark.slow

NEED_NO_KEY = {"cut.resume", "settings.restore"}
"""The one names the pause that it ends, and the other is a merge."""


class Table:
    """The running app, with the host's browser and a phone. The network is a mock."""

    def __init__(self, db):
        self.db, self.app = db, create_app(db)
        self.site = self.app.extensions["journal"]
        mock_network(self.app)
        self.host, self.phone = self.app.test_client(), stranger(self.app)

    def fill_in(self, post):
        """The address, and the form as a page would hold it."""
        for first in post.after:
            self.last = self.send(first, *self.fill_in(first))
            assert self.last.status_code < 400
        form = {
            name: value(self) if callable(value) else value for name, value in post.form.items()
        }
        url = post.url(self) if callable(post.url) else post.url
        return url, form | {"key": secrets.token_hex()}

    def send(self, post, url, form, headers=()):
        files = {
            n: (io.BytesIO(v[0].getvalue()), v[1]) for n, v in form.items() if type(v) is tuple
        }
        browser = self.phone if post.by_phone else self.host
        return browser.post(url, data=form | files, headers=dict(headers))

    def stored(self):
        """Every row and every file's name, but for what only tells that a post has come."""
        names = {name for (name,) in rows_in(self.db, "SELECT tbl_name FROM sqlite_master")}
        queries = {name: f'SELECT * FROM "{name}"' for name in names - {"receipt", "write"}}
        queries["session"] = "SELECT number, title, date, roster, deleted, preferences FROM session"
        rows = {name: rows_in(self.db, query) for name, query in queries.items()}
        return rows, sorted(self.db.folder.rglob("*"))

    def state(self):
        """With what the app holds in memory."""
        sharing, recaps = self.site.sharing, self.site.ready_recaps
        is_ready = [recaps.is_ready(row.session) for row in sessions.listing(self.db, HOST)]
        return self.stored(), sharing.listener, sharing.codes, is_ready


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    place("0002", folder := tmp_path_factory.mktemp("played"))
    with closing(sessions.open_journal(folder)) as db:
        sessions.store(db, HOST, session_of(*PILE))
        db.back_up()
    return folder


@pytest.fixture
def table(played, data, monkeypatch):
    monkeypatch.setattr(PdfWorker, "typeset", lambda *_: Pdf(b"%PDF", 1, []))
    with closing(sessions.open_journal(shutil.copytree(played, data))) as db:
        yield Table(db)


def test_every_posting_route_has_its_post(app):
    posting = {rule.endpoint for rule in app.url_map.iter_rules() if "POST" in rule.methods}
    assert posting == POSTS.keys(), "tests/web/posts.py needs one post for each"


@pytest.mark.parametrize(
    ("endpoint", "headers"),
    [pytest.param(name, {}, id=name) for name in POSTS]
    + [
        pytest.param(n, {"X-In-Place": "1"}, id=f"{n} by script")
        for n in POSTS
        if POSTS[n].by_script
    ],
)
def test_it_does_its_work_once(table, endpoint, headers):
    post = POSTS[endpoint]
    url, form = table.fill_in(post)
    assert table.app.url_map.bind("").match(url.partition("?")[0], "POST")[0] == endpoint
    before = table.state()

    first = table.send(post, url, form, headers)
    done, stored = table.state(), table.stored()
    assert first.status_code < 400, re.findall(r'(?:class="problem"|"message")(.*)', first.text)
    assert (done != before) == post.changes

    second = table.send(post, url, form, headers)
    assert (second.status_code, second.location) == (first.status_code, first.location)
    assert table.state() == done

    late = Table(table.db).send(post, url, form, headers)
    assert late.status_code < (400 if post.changes else 500)
    assert table.stored() == stored


def test_every_form_that_changes_something_has_a_key():
    harmless = NEED_NO_KEY | {name for name, post in POSTS.items() if not post.changes}
    forms = [
        (path.name, form)
        for path in paths.TEMPLATES.rglob("*.html")
        for form in re.findall(r'(?s)<form[^>]*method="post".*?</form>', path.read_text("utf-8"))
    ]

    def is_safe(form):
        action = re.search(r"""<form[^>]*action="{{ url_for\(['"]([\w.]+)""", form)
        return "key()" in form or (action and any(name.endswith(action[1]) for name in harmless))

    assert len(forms) > 1
    assert [name for name, form in forms if not is_safe(form)] == []
