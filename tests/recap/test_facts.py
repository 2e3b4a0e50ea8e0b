"""The summary and the journal's own sentences state only what the log holds."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.core.replay import replay
from journal.core.roster import Player
from journal.export.commonmark import write_markdown
from journal.games import GAMES
from journal.recap.book import MOST_WORDS, write_story
from journal.recap.story import Passage, RecapOptions, Words, plain, walk
from tests import strategies
from tests.logs import MATCH, SHIP, WORKED, session_of, worked_log
from tests.recap.reading import told

NAME = r"P\d"
WORDS = st.sampled_from(("", "", "", "the lights go out", "Long one. " * 40))
STYLES = ("prose", "deeds", "epilogue")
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
    blocks = (b for s in story.sections if s.part == "body" for b in walk([s]))
    return [block for block in blocks if isinstance(block, Passage) and block.style in STYLES]


def own_words(passage):
    return "".join(
        run for line in passage.paragraphs for run in (*line, " ") if isinstance(run, str)
    )


def entries_told(session, passage):
    shared = session.seen_by(lambda _: False)
    entries = (shared.record(n).entry for n in passage.entries)
    return [entry for entry in entries if not entry.omitted]


def named(text, verb):
    """The players who are the subject of a sentence that has this verb."""
    subjects = re.findall(
        rf"((?:{NAME}(?:, | and )?)+)(?:’s story)? (?:[^.]*?, (?:and )?)?{verb}", text
    )
    return {int(name[1:]) for subject in subjects for name in re.findall(NAME, subject)}


@pytest.mark.slow
@strategies.seeded(50)
@given(evenings())
def test_the_players_words_in_them_are_shared_words_of_the_log(session):
    story = story_of(session)
    for passage in filter(None, [story.summary, *folded(story)]):
        for run in (run for line in passage.paragraphs for run in line if isinstance(run, Words)):
            entry = session.record(run.source.entry).entry
            printed = re.findall(r"\w+", run.text.lower())
            typed = re.findall(r"\w+", getattr(entry, run.source.field).lower())
            assert printed == typed[: len(printed)]
            assert run.source.field not in entry.private
            assert not entry.omitted
    assert not story.summary or len(plain(*story.summary.paragraphs).split()) <= MOST_WORDS


@pytest.mark.slow
@strategies.seeded(50)
@given(evenings())
def test_what_is_private_makes_no_difference_to_a_recap(session):
    def otherwise(record):
        words = dict.fromkeys(record.entry.words(), "Quite another thing.")
        secret = {name: words[name] for name in words.keys() & record.entry.private.keys()}
        return replace(record, entry=record.entry.model_copy(update=secret))

    other = replace(session, records=list(map(otherwise, session.records)))
    assert write_markdown(story_of(session)) == write_markdown(story_of(other))


@pytest.mark.slow
@strategies.seeded(70)
@given(evenings(["among-shadows"]))
def test_aboard_each_sentence_says_what_its_entries_hold(session):
    story, crew = story_of(session), replay(session).board.crew
    for passage in folded(story):
        text, entries = own_words(passage), entries_told(session, passage)

        def who(kind, field, answer="", entries=entries):
            of_kind = (entry for entry in entries if entry.kind == kind)
            chosen = (e for e in of_kind if (getattr(e, "answer", "") or "").startswith(answer))
            return {getattr(entry, field) for entry in chosen}

        assert named(text, "succeeds") <= who("challenge", "actor", "yes")
        assert named(text, "fails") <= who("challenge", "actor", "no")
        assert named(text, "dreams") <= who("dream", "player")
        assert named(text, "ends (?:very )?well") == who("ending", "player", "yes")
        assert named(text, "ends (?:very )?badly") == who("ending", "player", "no")
        escapes = [entry for entry in entries if entry.kind == "escape"]
        assert named(text, "gets out") == {e.player for e in escapes if not e.kills}
        assert "Creature" not in text or any(entry.kind == "creature" for entry in entries)
    if story.summary:
        text = own_words(story.summary)
        dead = named(text, "dies") | named(text, "does not get out")
        killing = (e for e in session.entries() if e.kind == "death" or getattr(e, "kills", 0))
        assert dead <= {entry.player for entry in killing}
        assert all(crew[n].alive for n in named(text, "(?:is|are) still aboard"))


@pytest.mark.slow
@strategies.seeded(70)
@given(evenings(["mind-shadows"]))
def test_at_the_table_each_sentence_says_what_its_entries_hold(session):
    story = story_of(session)
    for passage in folded(story):
        text, entries = own_words(passage), entries_told(session, passage)
        shared = [entry for entry in entries if "feeling" not in entry.private]
        effects = [effect for entry in shared for effect in getattr(entry, "effects", ())]
        stirred = {getattr(entry, "emotion", None) for entry in entries}
        players = {player for entry in entries for player in entry.players()}
        assert {int(name[1:]) for name in re.findall(NAME, text)} <= players
        emotions = {emotion.lower() for emotion in re.findall(EMOTIONS, text)}
        assert emotions <= stirred | {effect.bar for effect in effects}
        assert " ease" not in text or any(effect.amount < 0 for effect in effects)
    if story.summary:
        outcomes = [m.outcome for m in replay(session).board.matches if m.shadow or m.pile]
        assert "won the match" not in own_words(story.summary) or "won" in outcomes


@pytest.mark.parametrize(
    ("lines", "sentences"),
    [
        (
            "warm\n/creature\n/clue Ben for Ana\n/dream Cy\n/challenge Ana to Ben\ncold",
            "Warm. Cold.",
        ),
        ("/card Ana mystery: why\nwarm\n/clue Ben for Ana: mud", "Scene 1 Warm. Mud."),
        ("/challenge Ana to Ben answer no: tries the door", "Tries the door. Ben fails."),
        (
            '/challenge Ana to Ben answer no-but question "is it shut"',
            "Is it shut? No, but not all",
        ),
        ("/escape Ana answer no-and alive", "Ana gets out alive. "),
        (
            "/escape Ana answer yes\n/escape Ben answer no\n/ending Ana answer no: rich",
            "Epilogues Ana gets out alive. Ana’s story ends badly. Rich. Ben does not get out",
        ),
    ],
)
def test_aboard_the_journal_says_only_what_a_reader_wants(lines, sentences):
    assert sentences in told(f"{SHIP}/scene\n{lines}", depth="story")


def test_a_turn_is_told_in_the_order_that_it_happened():
    text = told(
        f"{MATCH}/field 1 +2 fear: too late\n/attack Ana field 1\n/attack Ana field 1\n"
        "/attack Ana field 4\n/attack Ana destruction guilt\n/support Ben to Ana -3 fear\n"
        "/support Ben to Ana -3 anger\n/support Ana to Ben -3 fear: tea\n"
        "/support Ana to Ben +3 joy",
        depth="story",
    )
    assert text.split("Turn 1 ")[1].startswith(
        "The Shadow turned to Ana and stirred Fear. “Too late.” The Shadow did its worst to Ana. "
        "The Shadow turned to Ana and stirred Guilt. Ben eased Ana’s Fear and Anger. "
        "Card 4 · Ana for Ben Tea. (To ease Fear) Ana brought Ben Joy."
    )


def test_the_summary_has_the_turns_then_the_findings_then_the_ends():
    story = story_of(session_of(worked_log("hurried-ship")))
    _, turns, findings, ends = map(plain, story.summary.paragraphs)
    assert "Lune dies. Dr Imre lies to the crew: “Says hes never been aboard.”" in turns
    assert "Who wiped the logs? Imre did." in findings
    assert "Dr Imre does not get out alive." in ends


def test_the_draft_stays_short_however_much_was_typed():
    seats, long = [f"P{n}" for n in range(8)], "word " * 200
    log = "/game among-shadows\n" + "".join(f"/player {p}: {'Name ' * 30}{p}\n" for p in seats)
    log += "/scene\n" + "".join(
        f"/card {p} mystery: {long}\n/solve P0 for {p}: {long}\n" for p in seats
    )
    assert 0 < len(plain(*story_of(session_of(log)).summary.paragraphs).split()) <= MOST_WORDS
