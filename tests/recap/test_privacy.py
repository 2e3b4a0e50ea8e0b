"""What is left out of a recap is absent from the file."""

import re

import pytest

from journal.recap.redact import Renamer
from journal.recap.story import DEPTHS
from tests.logs import MATCH, SHIP, TABLE
from tests.recap.reading import FORMATS, everything_in, made, told

MIND = f"""{MATCH}/field 4 +5 sorrow: secretA
/attack Ben field 4
/attack Ben field 4 note "secretB": secretC
/attack Ben destruction fear private: secretD
/support Ana to Ben -2 fear -1 guilt new feeling "secretE": Tea.
/support Ana to Ben -3 anger new private Ana: secretF
/narrate private: secretG
/gift Ana to Ben private: secretH
/reflect Ana: secretI
/person secretL private: secretM
/summary private: secretN
/shadow emotion fear private: secretJ
/retell private: secretK
"""
ABOARD = f"""{SHIP}/card Ana mystery private: secretA
/bond Ana with Ben private question "secretB": secretC
/scene private title "secretK": secretD
/clue Ben for Ana private: secretE
/event: Blood.
/different Cy to Ben replaces private: secretF
/challenge Ben to Ana private stakes "secretG": secretH
/death Ana private: secretI
/reflect: secretJ
"""
NAMED = """/game mind-shadows
/title: ANA and the old house
/player Ana
/player Åsa
/gift Åsa to Ana: Like ana, only louder
/shadow emotion pain voice Ana: The Old House
/field 1 +2 fear: Ana’s room is _ÅSA_’s now.
/attack Åsa field 1
/attack Åsa destruction fear note "In the old  house": Damp.
/support Ana to Åsa -3 fear new: A banana for A\u030asa.
/count
/reflect Ana shared: I miss THE OLD HOUSE.
"""
LOGS = pytest.mark.parametrize("log", [MIND, ABOARD], ids=["mind", "ship"])


def found(log, kind, **options):
    return everything_in(made(log, kind, **options).content, kind)


@LOGS
@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("depth", DEPTHS)
def test_private_words_are_absent(log, kind, depth):
    assert "secret" not in found(log, kind, depth=depth).lower()


@LOGS
@pytest.mark.parametrize("kind", FORMATS)
def test_private_words_are_there_when_asked_for(log, kind):
    printed = re.findall(r"secret[A-N]", found(log, kind, include_private=True))
    assert set(printed) == set(re.findall(r"secret[A-N]", log))


def test_the_worst_is_only_said_to_have_happened():
    assert "The Shadow did its worst to Ben." in told(MIND)


@pytest.mark.parametrize("depth", ["margin", "full"])
def test_a_private_split_of_points_is_absent(depth):
    assert "−2 Fear" not in told(MIND, depth=depth)
    assert "−2 Fear" in told(MIND, depth=depth, include_private=True)


def test_a_card_without_words_says_what_it_was_for_unless_that_is_private():
    assert "Ana eased Ben’s Fear." in told(f"{MATCH}/support Ana to Ben -3 fear")
    assert "Fear" not in told(f'{MATCH}/support Ana to Ben -3 fear feeling "Lighter."')


def test_words_that_were_replaced_in_private_do_not_come_back():
    assert "Blood." not in told(ABOARD)


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("depth", ["full", "keepsake"])
def test_a_replaced_name_appears_nowhere(kind, depth):
    names = (("Ana", "Kim"), ("Åsa", "Lou"), ("The Old House", "The Place"))
    text = found(NAMED, kind, depth=depth, names=names)
    assert not re.search(r"\b(ana|åsa|a\u030asa|old\s+house)\b", text, re.IGNORECASE)
    assert all(kept in text for kept in ("Kim", "Lou", "The Place", "banana"))


@pytest.mark.slow
def test_a_replaced_name_is_not_in_what_a_screen_reader_says_of_a_picture():
    assert "Ana’s Resistance: 10, " in found(NAMED, "pdf")
    assert "Kim’s Resistance: 10, " in found(NAMED, "pdf", names=(("Ana", "Kim"),))


def test_a_shadow_can_go_unnamed_and_unquoted():
    unnamed = told(NAMED, unnamed=frozenset({2}))
    assert "old house" not in unnamed.lower()
    assert "Damp." in unnamed
    unquoted = told(NAMED, unquoted=frozenset({2}))
    assert "The Old House" in unquoted
    assert not re.search("Damp|’s room", unquoted)


def test_the_title_of_the_file_does_not_name_a_shadow():
    log = f"{TABLE}/title: Facing The Old House\n/shadow emotion pain: The Old House"
    assert b"<title>Facing The Shadow</title>" in made(log, "html").content


@pytest.mark.parametrize(
    ("names", "text", "expected"),
    [
        ([("Ana", "Ben"), ("Ben", "Ana")], "Ana and Ben", "Ben and Ana"),
        ([("Ana", "X"), ("Ana Lind", "Y")], "Ana\u00a0Lind, Ana", "Y, X"),
        ([("O'Neil", "X")], "O’NEIL", "X"),
        ([("Groß", "X")], "GROSS", "X"),
        ([("Νίκος", "X")], "ΝΙΚΟΣ νίκος", "X X"),
        ([("Jose", "X")], "José, Jose", "José, X"),
        ([("美咲", "X")], "私は美咲です", "私はXです"),
        ([("A.", r"\1")], "A. Ab", r"\1 Ab"),
        ([("Ana", " "), ("", "X")], "Ana", "Ana"),
    ],
)
def test_names_are_matched_as_people_type_them(names, text, expected):
    assert Renamer(names).text(text) == expected


def test_the_full_record_says_that_private_words_are_left_out_only_when_they_are():
    for is_included in (False, True):
        full = told(MIND, depth="full", include_private=is_included)
        assert ("secreta" in full.lower(), "words left out" in full) == (
            is_included,
            not is_included,
        )
