"""The crew of a game aboard the ship: their cards, their ends, and the evening in short."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from journal.core.replay import Played, PlayedEntry
from journal.core.text import fold
from journal.games.among_shadows import entries
from journal.games.among_shadows.board import Board
from journal.games.among_shadows.rewordings import revised
from journal.games.among_shadows.rules import expect_latecomers
from journal.recap.language import N_, language_of
from journal.recap.narrate import quotation, series, weave, words
from journal.recap.story import Card, Form, Row, Runs, Words, joined, plain

_CARDS: dict[str, tuple[str, Form]] = {
    "role": (N_("Role"), "title"),
    "fate": (N_("Fate"), "sentence"),
    "mystery": (N_("Mystery"), "question"),
    "authority": (N_("Authority"), "title"),
}
_ENDINGS: dict[entries.Answer | None, str] = {
    "yes-and": N_("{name}’s story ends very well."),
    "yes": N_("{name}’s story ends well."),
    "yes-but": N_("{name}’s story ends well, but at a cost."),
    "perhaps": N_("{name}’s story may yet end well."),
    "no-but": N_("{name}’s story ends badly, but not all is lost."),
    "no": N_("{name}’s story ends badly."),
    "no-and": N_("{name}’s story ends very badly."),
}
_LONGEST_ROLE, _LONGEST = 24, 200
# How a hurried Fate card begins when it goes on from a name: "betrays the crew for money".
_DEED = re.compile(
    r"(?:abandons|becomes|betrays|breaks|brings|carries|comes|confesses|destroys|dies|finds|"
    r"forgets|gets|gives|goes|hears|hides|keeps|kills|learns|leaves|lets|lies|loses|makes|meets|"
    r"opens|refuses|remembers|reveals|sacrifices|saves|sees|sells|stays|steals|takes|tells|"
    r"tries|trusts|turns|wakes)\b"
)
# A word that stands by itself, unlike "the Captain" or the title in "Captain Danfield".
_ALONE = r"(?<!\b[Tt]he )\b([^\W\d]+)\b(?! [A-Z])"
_MID_SENTENCE = r"(?<=[\w,;] )"


class Crew:
    """`steps` are the game's, with each rewording in place. `ousted` has the earlier words."""

    def __init__(self, played: Played[Board]) -> None:
        self.board, self.roster = played.board, played.session.roster
        self.steps, self.ousted = revised(played.steps)
        self.language = language_of(played.session)
        self.name = self.roster.character
        self._held: dict[tuple[int, str], list[PlayedEntry]] = {}
        for step in self.steps:
            if isinstance(card := step.entry, entries.Card) and self.holds(card):
                self._held.setdefault((card.player, card.type), []).append(step)

    def holds(self, card: entries.Card) -> bool:
        """Whether no later card took this one's place."""
        return any(card is each for each in self.board.crew[card.player].drafted[card.type])

    def card(self, player: int, kind: str, *, cited: bool = False, most: int | None = None) -> Runs:
        """Return the words of a player's cards of one kind."""
        held = self._held.get((player, kind), ())
        cards = (words(step, form=_CARDS[kind][1], cited=cited, most=most) for step in held)
        return tuple(run for runs in cards if runs for run in ("; ", *runs))[1:]

    @cached_property
    def short(self) -> dict[int, str]:
        """Find the part of each name that the players use most, if it is no other character's.

        Any word can start a sentence with a capital, so there only a name's last word counts.
        """
        told = "\n".join(step.entry.text for step in self.steps)
        anywhere = Counter(re.findall(_ALONE, told))
        mid_sentence = Counter(re.findall(_MID_SENTENCE + _ALONE, told))
        names = {player: self.name(player) for player in self.roster.players}
        owners = Counter(word for name in names.values() for word in set(name.split()))
        for player, name in names.items():
            *first, last = name.split()
            uses = {word: mid_sentence[word] for word in first} | {last: anywhere[last]}
            own = [word for word in uses if uses[word] and word.istitle() and owners[word] == 1]
            names[player] = max(own, key=anywhere.__getitem__, default=name)
        return names

    @cached_property
    def boarders(self) -> list[int]:
        """The players who are there for the first scene."""
        start, in_play = Board(self.roster), (s.entry for s in self.steps if s.place.number)
        expect_latecomers(start, in_play)
        return [member.id for member in start.at_table] or [*self.board.crew]

    def dossier(self, player: int) -> Card:
        _ = self.language
        rows = [
            Row(_(label), held)
            for kind, (label, _f) in _CARDS.items()
            if (held := self.card(player, kind))
        ]
        for step in self.steps:
            bond = step.entry
            if isinstance(bond, entries.Bond) and bond.player == player and not bond.omitted:
                other = (_("With {names}.", names=self.name(bond.other)),)
                question = words(step, "question", "question", cited=True)
                told = joined(other, question, words(step), words(step, "followup"))
                rows.append(Row(_("Bond"), told))
        own = self.roster.player(player)
        played_by = _("played by {name}", name=own.name) if own.character else ""
        return Card("crew", (self.name(player),), played_by, rows, player)

    def case_file(self, player: int) -> Card:
        """Gather the clues and the answer to a player's Mystery, as far as they have words."""
        _, rows = self.language, []
        for step in filter(words, self.steps):
            if isinstance(step.entry, entries.Clue) and player in step.entry.owners:
                rows.append(Row(_("Clue"), words(step), told_in=step.place))
            elif isinstance(step.entry, entries.Solve) and step.entry.owner == player:
                rows.append(Row(_("Answer"), words(step), told_in=step.place))
        whose = _("{name}’s Mystery", name=self.name(player))
        question = self.card(player, "mystery")
        status = _("solved") if self.board.crew[player].mystery.solved else _("not solved")
        subtitle = f"{whose} · {status}" if question else status
        return Card("case", question or (whose,), subtitle, rows, player)

    def epilogue(self, entry: entries.Epilogue, name: str) -> str:
        """Say how an escape or an ending went. A card that the table overruled is not told."""
        _ = self.language
        if not isinstance(entry, entries.Escape):
            return _(_ENDINGS[entry.answer], name=name) if entry.answer else ""
        if entry.kills and entry.answer == "no-but":
            return _("{name} does not get out alive, but not all is lost.", name=name)
        if entry.kills:
            return _("{name} does not get out alive.", name=name)
        if entry.answer == "yes-but":
            return _("{name} gets out alive, but at a cost.", name=name)
        return _("{name} gets out alive.", name=name)

    def still_open(self, most: int | None = None) -> Runs:
        """Say who is still aboard, and which Mysteries have no answer."""
        _, crew = self.language, [c for c in self.board.crew.values() if not c.expected]
        aboard = [self.name(c.id) for c in crew if c.alive and not c.asked_escape]

        who = _.ngettext(
            "{names} is still aboard.",
            "{names} are still aboard.",
            len(aboard),
            names=_.listed(aboard),
        )
        unsolved = (member.id for member in crew if not member.mystery.solved)
        questions = joined(*(self.card(p, "mystery", cited=True, most=most) for p in unsolved))
        lead = _("Never answered: {words}") if self.board.finished else _("Still open: {words}")
        return joined((who,) if aboard else (), weave(lead, words=questions) if questions else ())


def roles(played: Played[Board]) -> dict[int, Runs]:
    crew = Crew(played)
    return {player: crew.card(player, "role") for player in played.board.crew}


def summarise(played: Played[Board]) -> Iterator[list[Runs]]:
    """Draft the evening in short: Fates and deaths, what was found out, and how each ended.

    Each draft quotes less than the last.
    """
    crew = Crew(played)
    if not crew.board.crew or not (crew.board.scenes or crew.board.finished):
        return
    for detail in range(_Draft.FULLEST, -1, -1):
        draft = _Draft(crew, detail)
        yield [draft.boarding(), draft.turns(), draft.findings(), draft.ends()]
    yield [draft.turns(), draft.ends()]
    yield [weave(draft.boards(), names=crew.language("The crew"))]


class _Draft:
    """With less `detail` it drops whole sentences, one kind after the other.

    At 4 it quotes two sentences of an entry, and at 3 one. At 2 a Fate's words go without its card,
    at 1 the epilogues have no words, and at 0 only Fate cards and answers are quoted.
    """

    FULLEST = 4

    def __init__(self, crew: Crew, detail: int) -> None:
        self.crew, self.detail = crew, detail

    def boards(self) -> str:
        return self.crew.language.ngettext(
            "{names} boards the Alecto, a research ship gone silent.",
            "{names} board the Alecto, a research ship gone silent.",
            len(self.crew.boarders),
            names="{names}",
        )

    def boarding(self) -> Runs:
        """Name the crew, with their roles if each takes only a word or two."""
        crew = self.crew
        held = {player: plain(crew.card(player, "role")) for player in crew.boarders}
        are_short = self.detail > 2 and all(len(role) <= _LONGEST_ROLE for role in held.values())
        names: list[Runs] = [
            (name, " (", *_as_phrase(crew.card(player, "role")), ")")
            if are_short and fold(role) not in fold(name)
            else (name,)
            for player, role in held.items()
            for name in [crew.name(player)]
        ]
        _, late = crew.language, (player for player in crew.board.crew if player not in held)
        later = ((_("{name} comes aboard later.", name=crew.name(player)),) for player in late)
        return joined(weave(self.boards(), names=series(_, names)), *later)

    def turns(self) -> Runs:
        crew, _, told = self.crew, self.crew.language, []
        for step in crew.steps:
            if isinstance(step.entry, entries.Fate) and step.moments:
                told.append(self._fate(step, step.entry.player))
            elif isinstance(step.entry, entries.Death) and step.moments:
                dies = _("{name} dies.", name=crew.short[step.entry.player])
                told += [(dies,), self._words(step)]
        return joined(*told)

    def findings(self) -> Runs:
        crew, told = self.crew, []
        for step in crew.steps:
            if isinstance(step.entry, entries.Solve) and step.moments and words(step):
                answer = words(step, sentences=2 if self.detail > 2 else 1, most=_LONGEST)
                told += [crew.card(step.entry.owner, "mystery", cited=True, most=_LONGEST), answer]
        return joined(*told)

    def ends(self) -> Runs:
        last = [(s, s.entry) for s in self.crew.steps if isinstance(s.entry, entries.Epilogue)]
        seats = list(dict.fromkeys(entry.player for _, entry in last))
        told = (
            runs
            for step, entry in sorted(last, key=lambda each: seats.index(each[1].player))
            for runs in (
                weave("{fact}", fact=self.crew.epilogue(entry, self.crew.short[entry.player])),
                self._words(step, 2),
            )
        )
        return joined(*told, self.crew.still_open(_LONGEST))

    def _fate(self, step: PlayedEntry, player: int) -> Runs:
        _, name = self.crew.language, self.crew.short[player]
        card = self.crew.card(player, "fate", cited=True, most=_LONGEST)
        if _.is_english and len(card) == 1 and _DEED.match(plain(card)):
            deed = (f"{name} ", *_as_phrase(card))
            if said := quotation(_, step, most=_LONGEST) if self.detail else ():
                return (*deed, ": ", *said)
            return deed if plain(card).endswith((".", "!", "?", "…")) else (*deed, ".")
        comes_true = _("{name}’s Fate comes true.", name=name)
        is_enough = self.detail <= 2 and self._words(step)
        return joined((comes_true,), () if is_enough else card, self._words(step))

    def _words(self, step: PlayedEntry, from_detail: int = 1) -> Runs:
        sentences = 2 if self.detail == self.FULLEST else 1
        return words(step, sentences=sentences, most=_LONGEST) if self.detail >= from_detail else ()


def _as_phrase(runs: Runs) -> Runs:
    return tuple(
        replace(run, form="phrase", cited=False) if isinstance(run, Words) else run for run in runs
    )
