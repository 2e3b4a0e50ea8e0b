"""No prompt says what the log does not hold, or quotes words that are left out.

Every text is a mark of its own, so a quotation tells which entry it came from. Each prompt is read
back through its form, and what it claims is then looked for in the log.
"""

import re
from dataclasses import dataclass, replace
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from journal.core.board import Change
from journal.core.entries import HOST_OWNER
from journal.core.replay import Played, replay
from journal.core.session import Record
from journal.games import GAMES
from journal.games.among_shadows import reflection as ship
from journal.games.mind_shadows import reflection as mind
from journal.recap.reflection.choosing import OWN_KIND, TABLES_KIND, prompts, sheet
from journal.recap.reflection.steps import GENERAL, UNCHANGED
from journal.recap.reflection.take_home import take_home
from tests import strategies
from tests.logs import session_of
from tests.reflection import evenings, moments

MARK = re.compile(r"m\d+[a-z]+")
FORMS = {"among-shadows": moments.forms(ship), "mind-shadows": moments.forms(mind)}
LOGS = [
    *(evenings.WON, evenings.LOST, evenings.ESCAPED, evenings.ALL_DEAD),
    *(log for log, _ in (*moments.MIND_SHADOWS.values(), *moments.AMONG_SHADOWS.values())),
]
FATES = ("told",) * 8 + ("private", "erased", "voided", "wordless")


@st.composite
def marked_sessions(draw):
    """A known evening or a random one, with more entries in it, and its words marked and mended."""
    known = st.sampled_from(LOGS).map(session_of)
    games = st.sampled_from([GAMES[slug] for slug in FORMS])
    names = strategies.plain_names
    session = draw(known | games.flatmap(lambda g: strategies.sessions(g, st.just(""), names)))
    entries = list(session.entries())
    for kind in draw(st.lists(st.sampled_from(session.game.entries), max_size=4)):
        extra = draw(strategies.entries(kind, session.roster, st.just("words"), names))
        entries.insert(draw(st.integers(0, len(entries))), extra)
    chance, owners = draw(st.randoms(use_true_random=True)), [HOST_OWNER, *session.roster.players]
    records = [
        mended(number, entry, chance.choice(FATES), chance.choice(owners))
        for number, entry in enumerate(entries, 1)
    ]
    return replace(session, records=records)


def mended(number, entry, fate, owner):
    marks = {name: f"m{number}{name} in full" for name in ("text", *entry.words())}
    if getattr(entry, "type", "") == "authority":
        marks["text"] += " creature" * (number % 2)
    private = dict.fromkeys(marks, owner) if fate == "private" else entry.private
    entry = entry.model_copy(update=marks | {"private": private})
    entry = entry.wordless() if fate in ("erased", "wordless") else entry
    return Record(number, entry, voided=fate == "voided", erased=int(fate == "erased"))


def marks_for(session, reader=None):
    """The marks that count, and that are public or this reader's."""
    return {
        MARK.match(text)[0]
        for entry in session.entries()
        for name, text in entry.words().items()
        if entry.private.get(name, reader) == reader
    }


@dataclass
class Said:
    """A prompt, read back."""

    played: Played
    prompt: object
    blanks: dict

    @property
    def board(self):
        return self.played.board

    @property
    def step(self):
        return self.played.step(self.prompt.entry)

    @property
    def name(self):
        return self.played.session.roster.find_player(self.blanks["name"])

    @property
    def giver(self):
        return self.played.session.roster.find_player(self.blanks["giver"])

    @property
    def quoted(self):
        return self.played.step(int(re.search(r"\d+", self.blanks["words"])[0]))

    @property
    def member(self):
        return self.board.crew[self.name]

    @property
    def voices(self):
        return {e.voice for e in self.played.session.entries() if e.kind == "shadow" and e.voice}

    def quotes(self, *kinds, **fields):
        return fits(self.quoted.entry, kinds, fields)

    def is_about(self, *kinds, **fields):
        return fits(self.step.entry, kinds, fields)

    def quotes_givers_card(self, **fields):
        return self.quotes("support", "super", giver=self.giver, **fields)

    def values(self, gauge):
        """What a number became in this match, each with the step that made it so."""
        steps = (s for s in self.played.steps if s.place.part == self.step.place.part)
        notes = ((note, step) for step in steps for note in step.notes)
        return [(n.value, step) for n, step in notes if isinstance(n, Change) and n.gauge == gauge]

    def came_back(self):
        bar = self.values(f"{self.name}.resistance")
        at = next(index for index, (_, step) in enumerate(bar) if step is self.step)
        return bar[at][0] > 0 and any(value == 0 for value, _ in bar[:at])

    def level_after(self, turn):
        return [v for v, step in self.values("shadow.level") if step.place.number <= turn][-1]

    def level_fell_by(self):
        turn = self.step.place.number
        return self.level_after(turn - 1) - self.level_after(turn)

    def characters(self, players):
        roster = self.played.session.roster
        return all(roster.name(player) in self.blanks["names"] for player in players)


def fits(entry, kinds, fields):
    return entry.kind in kinds and all(getattr(entry, k) == value for k, value in fields.items())


def died(said):
    return [member.id for member in said.board.crew.values() if not member.alive]


def outcome(said):
    return said.board.match.outcome


def was_declared(said, result):
    return any(
        fits(entry, ["outcome"], {"result": result}) for entry in said.played.session.entries()
    )


def is_of_the_pile(played, prompt):
    """It names its own card, and quotes no other."""
    if not prompt.entry:
        return any(entry.kind == "pile" for entry in played.session.entries())
    step = played.step(prompt.entry)
    return (
        step.entry.kind == "pile"
        and (prompt.quote or f"card {step.card} " in prompt.text)
        and set(MARK.findall(prompt.text)) <= {f"m{prompt.entry}text"}
        and prompt.player in (None, step.entry.giver, step.entry.target)
    )


def has_match(said):
    return any(match.shadow or not match.has_numbers for match in said.board.matches)


MIND_CLAIMS = {
    "voice": lambda s: s.voices == {s.name},
    "voice/several": lambda s: len(s.voices) > 1,
    "put-away": has_match,
    "won": lambda s: was_declared(s, "won") or 0 in s.board.shadow.bars.values(),
    "lost": lambda s: was_declared(s, "lost") or not any(p.resistance for p in s.board.at_table),
    "stopped": lambda s: s.board.match.stopped,
    "unfinished": lambda s: outcome(s) is None,
    "breakdown": lambda s: (0, s.step) in s.values(f"{s.name}.resistance"),
    "recovery": Said.came_back,
    "recovery/card": lambda s: (
        s.came_back()
        and s.quotes_givers_card()
        and s.quoted.entry.target in (s.name, "all")
        and s.quoted.record.id <= s.step.record.id
    ),
    "last-card": lambda s: (
        s.quotes_givers_card() and s.board.matches[s.quoted.place.part - 1].outcome == "won"
    ),
    "peak": lambda s: (
        s.quotes_givers_card()
        and max(s.values("shadow.level"), key=lambda level: level[0])[1].place == s.step.place
    ),
    "written": lambda s: s.quotes("support", giver=s.name, new=True),
    "good-news": lambda s: s.quotes("event", type="positive"),
    "note": lambda s: s.quoted.card and "note" in s.blanks["words"],
    "swing": lambda s: s.level_fell_by() == int(s.blanks["amount"]),
    "trail": lambda s: any(c.value > 12 and c.who == s.blanks["name"] for c in s.step.changes),
    "worst": lambda s: (
        s.quotes_givers_card()
        and any(
            fits(step.entry, ["attack"], {"field": 4}) and step.record.id < s.quoted.record.id
            for step in s.played.steps
            if step.place == s.quoted.place
        )
    ),
    "strength": lambda s: s.quotes("gift", giver=s.giver, receiver=s.name),
    "support": lambda s: s.quotes_givers_card(target=s.name),
    "for-all": lambda s: s.quotes_givers_card(target="all"),
    "coping": lambda s: s.prompt.choices and outcome(s) == "won",
    "coping/gentle": lambda s: s.prompt.choices and outcome(s) != "won",
    "card-plan": lambda s: s.quotes("support") or s.quotes("pile", sort="support"),
    "keep-cards": lambda s: any(
        getattr(e, "new", False) or e.kind == "pile" for e in s.played.session.entries()
    ),
    "trophy": lambda s: outcome(s) == "won",
    "shelve": has_match,
    "changed": lambda s: any(entry.carried for entry in s.played.session.entries()),
}
SHIP_CLAIMS = {
    "characters": lambda s: s.board.crew,
    "creature-holder": lambda s: "creature" in s.member.cards["authority"],
    "ended": lambda s: s.board.finished,
    "all-dead": lambda s: died(s) == list(s.board.crew),
    "unfinished": lambda s: not s.board.finished,
    "death": lambda s: s.is_about("death", player=s.name) and not s.member.alive,
    "death/no-escape": lambda s: s.is_about("escape", player=s.name, kills=True),
    "death/several": lambda s: len(died(s)) > 1 and s.characters(died(s)),
    "open-mystery": lambda s: (
        s.quotes("card", player=s.name, type="mystery") and not s.member.mystery.solved
    ),
    "solved": lambda s: s.is_about("solve", owner=s.name),
    "fate": lambda s: s.is_about("fate", player=s.name),
    "fate/card": lambda s: (
        s.is_about("fate", player=s.name) and s.quotes("card", player=s.name, type="fate")
    ),
    "escape": lambda s: s.is_about("escape", player=s.name, kills=False) and s.member.alive,
    "costly-pick": lambda s: (
        s.step.entry.slot >= 3
        and (s.is_about("challenge", actor=s.name) or s.is_about("escape", "ending", player=s.name))
    ),
    "bond": lambda s: s.quotes("bond") and s.characters(s.quoted.entry.players()),
    "dream": lambda s: s.is_about("dream", player=s.name),
    "trace": lambda s: s.is_about("creature"),
    "first-clue": lambda s: (
        s.is_about("clue", giver=s.giver) and s.member.mystery.clues[0] is s.step.entry
    ),
    "revision": lambda s: s.is_about(
        "harder", "different", invoker=s.giver, narrator=s.name, refused=False
    ),
    "ending": lambda s: s.is_about("ending"),
}
CLAIMS = {"among-shadows": SHIP_CLAIMS, "mind-shadows": MIND_CLAIMS}


def read_back(played, prompt):
    """The name of the form that gave a prompt, and the prompt with that form's blanks."""
    forms = FORMS[played.session.game.slug]
    for name in sorted(forms, key=lambda name: len(forms[name]), reverse=True):
        pieces = Formatter().parse(forms[name])
        pattern = "".join(re.escape(t) + (f"(?P<{b}>.+?)" if b else "") for t, b, _, _ in pieces)
        if name.startswith(prompt.kind) and (found := re.fullmatch(pattern, prompt.text)):
            return name, Said(played, prompt, found.groupdict())
    raise AssertionError(f"No form gives {prompt}")


def test_every_question_has_its_claim_checked():
    assert {slug: c.keys() for slug, c in CLAIMS.items()} == {s: f.keys() for s, f in FORMS.items()}


@pytest.mark.slow
@strategies.seeded(120)
@given(marked_sessions())
def test_a_prompt_says_only_what_the_log_holds(session):
    played = replay(session)
    general = {OWN_KIND, TABLES_KIND, *(prompt.key for prompt in GENERAL)}
    for prompt in (prompt for prompt in prompts(played) if prompt.kind not in general):
        if prompt.kind.startswith("pile-"):
            assert is_of_the_pile(played, prompt), prompt
            continue
        name, said = read_back(played, prompt)
        assert CLAIMS[session.game.slug][name](said), prompt
        if turn := said.blanks.get("turn"):
            assert said.step.place.number == int(turn), prompt
    asked, players = [p.player for p in sheet(played) if p.player], session.roster.players
    assert sorted(asked[: len(players)]) == sorted(players)
    assert 8 <= sum(p.kind != TABLES_KIND for p in sheet(played)) <= 9 + max(3, len(players))


@pytest.mark.slow
@strategies.seeded(40)
@given(marked_sessions())
def test_words_that_are_left_out_are_never_quoted(session):
    found = prompts(replay(session))
    of_shadows = {e for s in session.game.subjects(session) for e in (s.id, *s.entries)}
    quoted = set(MARK.findall(repr(found)))
    assert quoted <= marks_for(session)
    assert not quoted & {f"m{entry}text" for entry in of_shadows}
    assert not any(session.record(prompt.entry).erased for prompt in found if prompt.entry)
    for player in session.roster.players:
        page = take_home(session, player, UNCHANGED)
        assert set(MARK.findall(repr(page))) <= marks_for(session, player)
