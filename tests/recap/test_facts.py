"""The summary and the folded sentences state only what the log holds, and nothing private."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.core.replay import replay
from journal.core.roster import Player
from journal.export.commonmark import write_markdown
from journal.games import GAMES
from journal.recap.book import write_story
from journal.recap.story import Passage, RecapOptions, Words, plain
from journal.recap.summary import MOST_WORDS
from tests import strategies
from tests.logs import MATCH, SHIP, WORKED, session_of
from tests.recap.reading import told

NAME = r"P\d"
WORDS = st.sampled_from(("", "", "", "the lights go out", "Long one. " * 40))
STYLES = ("folded", "epilogue")
EMOTIONS = "Fear|Anger|Pain|Sorrow|Guilt|Joy|Hope"


@st.composite
def evenings(draw, slugs=WORKED):
    """Mostly wordless sessions, whose players are P1, P2 and so on."""
    game = GAMES[draw(st.sampled_from(slugs))]
    session = draw(strategies.sessions(game, WORDS, strategies.plain_names, most=30))
    session.roster.players = {n: Player(n, f"P{n}") for n in session.roster.players}
    session.records = [record for record in session.records if record.entry.kind != "summary"]
    return session


def story_of(session):
    return write_story(session, RecapOptions(without=frozenset({"prompts"})))


def folded(story):
    blocks = (block for chapter in story.chapters for block in chapter.blocks)
    return [block for block in blocks if isinstance(block, Passage) and block.style in STYLES]


def own_words(passage):
    return "".join(run for line in passage.lines for run in (*line, " ") if isinstance(run, str))


def named(text, verb):
    """The players who are the subject of a sentence that has this verb."""
    subjects = re.findall(
        rf"((?:{NAME}(?:, | and )?)+)(?:’s story)? (?:[^.]*?, (?:and )?)?{verb}", text
    )
    return {int(name[1:]) for subject in subjects for name in re.findall(NAME, subject)}


@pytest.mark.slow
@strategies.seeded(120)
@given(evenings())
def test_the_players_words_in_them_are_shared_words_of_the_log(session):
    story = story_of(session)
    for passage in filter(None, [story.summary, *folded(story)]):
        for run in (run for line in passage.lines for run in line if isinstance(run, Words)):
            entry = session.record(run.source.entry).entry
            printed = re.findall(r"\w+", run.text.lower())
            typed = re.findall(r"\w+", getattr(entry, run.source.field).lower())
            assert printed == typed[: len(printed)]
            assert run.source.field not in entry.private
            assert not entry.omitted
    assert not story.summary or len(plain(*story.summary.lines).split()) <= MOST_WORDS


@pytest.mark.slow
@strategies.seeded(120)
@given(evenings())
def test_what_is_private_makes_no_difference_to_a_recap(session):
    def otherwise(record):
        words = dict.fromkeys(record.entry.words(), "Quite another thing.")
        secret = {name: words[name] for name in words.keys() & record.entry.private.keys()}
        return replace(record, entry=record.entry.model_copy(update=secret))

    other = replace(session, records=list(map(otherwise, session.records)))
    assert write_markdown(story_of(session)) == write_markdown(story_of(other))


@pytest.mark.slow
@strategies.seeded(150)
@given(evenings(["among-shadows"]))
def test_aboard_each_sentence_says_what_its_entries_hold(session):
    story, crew = story_of(session), replay(session).board.crew
    for passage in folded(story):
        text, entries = own_words(passage), [session.record(n).entry for n in passage.entries]

        def who(kind, field, answer="", entries=entries):
            of_kind = (entry for entry in entries if entry.kind == kind)
            chosen = (e for e in of_kind if (getattr(e, "answer", "") or "").startswith(answer))
            return {getattr(entry, field) for entry in chosen}

        assert named(text, "succeeds") == who("challenge", "actor", "yes")
        assert named(text, "fails") == who("challenge", "actor", "no")
        assert named(text, "dreams") == who("dream", "player")
        assert named(text, "ends (?:very )?well") == who("ending", "player", "yes")
        assert named(text, "ends (?:very )?badly") == who("ending", "player", "no")
        escapes = [entry for entry in entries if entry.kind == "escape"]
        assert named(text, "gets out") == {e.player for e in escapes if not e.kills}
        clued = " ".join(re.findall(r"[Cc]lues? turns? up[^.]*", text))
        owners = {owner for each in who("clue", "owners") for owner in each}
        assert {int(name[1:]) for name in re.findall(NAME, clued)} == owners
        assert ("Creature" in text) == any(entry.kind == "creature" for entry in entries)
    if story.summary:
        text = own_words(story.summary)
        dead = named(text, "dies? aboard") | named(text, "(?:does|do) not get out")
        assert dead == {c.id for c in crew.values() if not c.alive and not c.expected}
        assert all(crew[n].alive and crew[n].asked_escape for n in named(text, "gets? out alive"))


@pytest.mark.slow
@strategies.seeded(150)
@given(evenings(["mind-shadows"]))
def test_at_the_table_each_sentence_says_what_its_entries_hold(session):
    story = story_of(session)
    for passage in folded(story):
        text, entries = own_words(passage), [session.record(n).entry for n in passage.entries]
        shared = [entry for entry in entries if "feeling" not in entry.private]
        effects = [effect for entry in shared for effect in getattr(entry, "effects", ())]
        stirred = {getattr(entry, "emotion", None) for entry in entries}
        players = {player for entry in entries for player in entry.players()}
        assert {int(name[1:]) for name in re.findall(NAME, text)} == players
        emotions = {emotion.lower() for emotion in re.findall(EMOTIONS, text)}
        assert emotions <= stirred | {effect.bar for effect in effects}
        assert " ease" not in text or any(effect.amount < 0 for effect in effects)
    if story.summary:
        outcomes = [m.outcome for m in replay(session).board.matches if m.shadow or m.pile]
        assert ("overcame" in own_words(story.summary)) == ("won" in outcomes)


@pytest.mark.parametrize(
    ("lines", "sentences"),
    [
        ("/creature\n/creature", "The Creature leaves its trace twice."),
        ("/clue Ben for Ana", "A clue turns up to Ana’s Mystery."),
        (
            "/card Ana mystery: why\n/clue Ben for Ana\n/room Hold\n/clue Ana for Cy",
            "Clues turn up to Ana’s Mystery (Why?), and to Cy’s Mystery.",
        ),
        (
            "/challenge Ana to Ben answer no\n/dream Ben\n/challenge Ben to Cy answer yes-but",
            "Ben fails at something difficult, and dreams. "
            "Cy succeeds at something difficult, but at a cost.",
        ),
        ("/challenge Ana to Ben answer no-and: coolant", "and things get worse — coolant."),
        (
            '/challenge Ana to Ben answer no-but question "is it shut"',
            "Is it shut? No, but not all",
        ),
        ("/escape Ana answer no-and alive", "Ana gets out alive. "),
    ],
)
def test_wordless_entries_aboard_read_as_facts(lines, sentences):
    assert sentences in told(f"{SHIP}/scene\n{lines}", depth="story")


def test_wordless_cards_fold_and_a_repeated_line_is_told_once():
    turn = "/attack Ana field 1\n" * 2 + "/support Ben to Ana -3 {}\n/support Ben to Ana -3 anger\n"
    log = (
        MATCH
        + "/field 1 +2 fear: too late\n"
        + turn.format("fear")
        + "/count\n"
        + turn.format("anger")
    )
    first, second = told(log, depth="story").split("Turn 1")[1].split("Turn 2")
    assert first.strip() == (
        "The Shadow turned to Ana and stirred Fear. “Too late.” Ben eased Ana’s Fear and Anger."
    )
    assert "It only repeated itself. Ben eased Ana’s Anger twice." in second


def test_the_draft_stays_short_however_much_was_typed():
    seats, long = [f"P{n}" for n in range(8)], "word " * 200
    log = "/game among-shadows\n" + "".join(f"/player {p}: {'Name ' * 30}{p}\n" for p in seats)
    log += "/scene\n" + "".join(
        f"/card {p} mystery: {long}\n/solve P0 for {p}: {long}\n" for p in seats
    )
    assert 0 < len(plain(*story_of(session_of(log)).summary.lines).split()) <= MOST_WORDS
