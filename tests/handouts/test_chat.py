"""The evening as a message and as a picture."""

import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from journal.export.chat import digest, picture_job
from journal.recap.story import RecapOptions
from tests.logs import MATCH, SHIP, session_of
from tests.recap.reading import made
from tests.recap.test_privacy import LOGS, NAMED
from tests.strategies import seeded

ACTIVE = "@everyone <@1> <!here> #general ||spoiler|| ~~no~~ `code` [a](b) :smile: https://a.b 2*3_"
EVENING = f"{SHIP}/scene\nThe lights go out one by one.\n/say Ana: Who is there?\nA door closes."


def chat(log, **options):
    return made(log, "chat", **options).content.decode()


def test_it_has_the_title_the_cast_the_summary_and_two_lines():
    text = chat(f"{EVENING}\n/title: The Door\n/summary: They knock.")
    assert text.startswith("“The Door” · A Shadow Among Shadows")
    assert "In short: They knock.\n" in text
    assert re.findall(r"^“(.*)”(?: — (.*))?$", text, re.MULTILINE) == [
        ("The lights go out one by one.", ""),
        ("Who is there?", "Ana"),
    ]


def test_its_cast_is_the_players_and_not_every_voice():
    assert "\nWith Ana, Ben and Cy.\n" in chat(f'{EVENING}\n/say as "A radio": Come in.')


def test_a_card_that_the_summary_cites_is_told_from_what_happened():
    text = chat(f"{SHIP}/card Ana fate: betray the crew\n/scene\n/fate Ana: she opens the tanks")
    assert "Ana’s Fate comes true. “Betray the crew.” She opens the tanks." in text


def test_nothing_in_it_pings_or_formats():
    text = chat(f"{SHIP}/title: - {ACTIVE}\n/summary: > {ACTIVE}\n/scene\n/say Ana: **{ACTIVE}")
    assert text.count("everyone") == 3
    assert not re.search(r"[@<>#|~`\[\]*_]|:\w+:|://|^[-/\d]", text, re.MULTILINE)


@seeded(15)
@given(st.sampled_from(["word ", "🌒", "🌒 a ", "@"]), st.integers(300, 2_500))
def test_it_has_at_most_two_thousand_characters(word, times):
    long = word * times
    log = f"{SHIP}/title: {long[:500]}\n/summary: {long}\n/scene\n" + f"{long[:170]}\n" * 2
    assert len(chat(log).encode("utf-16-le")) // 2 <= 2_000


@LOGS
def test_neither_holds_private_words_whatever_the_switch_says(log):
    short = digest(session_of(log), RecapOptions(include_private=True))
    assert "secret" not in f"{chat(log, include_private=True)}{short.quotable}".lower()
    assert "secret" not in picture_job(short).html.lower()


def test_both_have_the_replaced_names():
    names = (("Ana", "Kim"), ("The Old House", "The Place"))
    both = (
        chat(NAMED, names=names)
        + picture_job(digest(session_of(NAMED), RecapOptions(names=names))).html
    )
    assert "Kim" in both
    assert not re.search(r"\bana\b|old house", both, re.IGNORECASE)


def test_the_lines_can_be_swapped(client, stored):
    by = stored(EVENING)
    door = session_of(EVENING).records[-1].id
    page = client.get(f"/s/{by.number}/send?quote={door}&quote=0").text
    message = page[page.index("<textarea") : page.index("</textarea")]
    assert "“A door closes.”" in message
    assert "Who is there" not in message


@pytest.mark.slow
def test_the_picture_is_one_upright_png_with_no_metadata():
    picture = Image.open(io.BytesIO(made(f"{MATCH}/summary: {'Long. ' * 900}", "png").content))
    assert (picture.format, picture.size, picture.info) == ("PNG", (1080, 1350), {})


@pytest.mark.parametrize("shadow", ["", "/shadow voice Ana: Dusk\n"])
def test_of_a_paper_pile_it_quotes_only_the_players_cards(shadow):
    pile = "/pile devastation: You will never catch up.\n/pile event: Rain.\n/pile support: Tea."
    log = f"/game mind-shadows\n/player Ana\n/player Ben\n{shadow}{pile}"
    assert not re.search("never catch up|Rain", chat(log))
    assert "Tea." in chat(log)
    if shadow:
        offered = digest(session_of(log), RecapOptions()).quotable
        assert [quote.text for quote in offered] == ["Rain.", "Tea."]
