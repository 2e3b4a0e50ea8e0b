"""The story of an evening of Mind Shadows: the players, each match, and how they coped.

The Shadow's words are the Shadow's, and never its Voice's.
"""

from collections import defaultdict
from itertools import groupby

from journal.core.entries import Join, Scene
from journal.core.replay import PlayedEntry
from journal.core.text import fold, signed
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board, Match, ShadowBoard, Standing
from journal.games.mind_shadows.recap import cards, figures, summary
from journal.games.mind_shadows.recap.subjects import stand_in
from journal.recap.language import N_
from journal.recap.narrate import (
    Manuscript,
    is_a_title,
    other_characters,
    quotation,
    weave,
    words,
)
from journal.recap.story import Card, Checklist, Line, Passage, Row, Runs, Source, joined, plain

RULES = N_(
    "In Mind Shadows a few people who trust each other give a trouble a name and a voice, and "
    "face it together. That trouble is the Shadow. It stirs hard feelings, which wear down the "
    "players’ Resistance. They answer with cards that say how they would support one another, and "
    "with super powers: real strengths that the others see in them."
)
_FIELDS = {1: N_("It says"), 2: N_("It says"), 3: N_("It does"), entries.WORST: N_("Its worst")}
_EVENTS = {
    "negative": N_("Bad news stirred {emotion}."),
    "positive": N_("Good news brought {emotion}."),
    "drain": N_("Everyone lost a little Resistance."),
    "boost": N_("Everyone gained a little Resistance."),
    "significance": N_("The Shadow came to matter more."),
    "gifts": N_("The players gave each other new strengths."),
}


def tell(book: Manuscript[Board]) -> None:
    _, steps = book.language, book.played.steps
    book.begin(_("Around the table"), part="opening", holds="cast")
    book.remark("rules", _(RULES))
    players = (_player_card(book, player) for player in book.board.players)
    book.add(*(card for card in players if card.rows or card.subtitle))
    book.add(*other_characters(_, book.roster, steps))
    for part, group in groupby(steps, lambda step: step.place.part):
        if part:
            _Match(book).write(book.board.matches[part - 1], list(group))
        else:
            book.begin(_("To begin with"))
            _Match(book).write_turn(list(group))
    if not any(step.place.part for step in steps):
        book.begin(_("The story so far"), part="close")
        book.remark("prose", _("Nothing has happened yet."))
    _coping(book)


def _is_first_gift(step: PlayedEntry) -> bool:
    """The strengths that were given before any turn are shown with the players."""
    return isinstance(step.entry, entries.Gift) and step.place.part <= 1 and not step.place.number


def _player_card(book: Manuscript[Board], player: int) -> Card:
    _, name = book.language, book.roster.name
    rows = [
        Row(_("From {name}", name=name(gift.giver)), words(step, form="title"))
        for step in filter(_is_first_gift, filter(words, book.played.steps))
        if isinstance(gift := step.entry, entries.Gift) and gift.receiver == player
    ]
    roles = {_("Counter"): book.board.counter, _("Storyteller"): book.board.storyteller}
    held = _.listed(role for role, holder in roles.items() if holder == player)
    return Card("player", (name(player),), held, rows, player)


def _coping(book: Manuscript[Board]) -> None:
    """Close with the cards that each wrote for the others, and those against the Shadow."""
    _, name = book.language, book.roster.name
    book.begin(_("How they coped"), part="close", holds="files")
    book.begin_within(_("What each did for the others"))
    faces = cards.offered(book.played.steps)
    played = [f for s in book.played.steps if not s.entry.omitted and (f := cards.face_of(s))]
    for giver in book.roster.players:
        rows = []
        for target in (target for target in (*book.roster.players, "all") if target != giver):
            given = [f for f in played if (f.giver, f.target) == (giver, target) and f.is_players]
            worded = [face for face in faces if (face.giver, face.target) == (giver, target)]
            quoted = [face for face in worded if face.is_new] or worded[-1:]
            if told := joined(*(quotation(_, face.step) for face in quoted)) or _deeds(book, given):
                whom = (
                    _("For {name}", name=name(target)) if isinstance(target, int) else _("For all")
                )
                rows.append(Row(whom, told))
        book.add(Card("coping", (name(giver),), "", rows, giver) if rows else None)
    book.begin_within(_("What they tried against the Shadow"))
    several = len(book.board.matches) > 1
    rows = [
        Row(" · ".join(filter(None, (giver, shadow if several else ""))), words(face.step))
        for face in faces
        if face.target == "shadow"
        for giver in [name(face.giver) if face.giver else ""]
        for shadow in [_(stand_in(face.step.place.part, len(book.board.matches)))]
    ]
    if rows:
        book.remark("aside", _("Tick whatever is worth trying in real life."))
        book.add(Checklist(rows))


def _deeds(book: Manuscript[Board], faces: list[cards.CardFace]) -> Runs:
    """Say what cards were for. They are not counted, so that this reads as no score."""
    return (cards.deed(book.language, book.roster, faces),) if faces else ()


class _Match:
    """Tells one match, turn by turn, and remembers what its Shadow's card says."""

    def __init__(self, book: Manuscript[Board]) -> None:
        self.book, self.name = book, book.roster.name
        self.has_numbers = book.depth != "story" and book.board.keeps_bars
        self._fields: dict[int, PlayedEntry] = {}
        self._stirs: dict[int, list[str]] = {}
        self._on_the_card: list[PlayedEntry] = []

    def write(self, match: Match, steps: list[PlayedEntry]) -> None:
        book, _ = self.book, self.book.language
        which = _(stand_in(match.number, len(book.board.matches)))
        named = next((step for step in steps if isinstance(step.entry, entries.Shadow)), None)
        title = named.entry.text.strip() if named and named.entry.text.strip() != which else ""
        chapter = book.begin(*((title, which) if is_a_title(title) else (which, "")))
        if named:
            chapter.opener = named.record.id
            chapter.source = Source(named.record.id) if chapter.kicker else None
            book.remark("lede", words(named) if title and not chapter.kicker else ())
        if match.shadow:
            book.add(self._shadow_card(match.shadow, steps, with_effects=match.has_numbers))
        standings = {standing.turn: standing for standing in match.standings}
        for turn, group in groupby(steps, lambda step: step.place.number):
            if turn:
                book.begin_within(_("Turn {number}", number=turn))
            self.write_turn(list(group))
            if self.has_numbers and turn in standings and (turn or book.is_full):
                book.remark("tally", self._tally(standings[turn]))
            book.resume(chapter)
        book.add(Passage("outcome", [Line((_(summary.OUTCOMES[match.outcome]),))], is_turn=True))
        if book.board.keeps_bars:
            book.add(figures.match_chart(book.roster, match, _))

    def write_turn(self, steps: list[PlayedEntry]) -> None:
        book = self.book
        book.enter(steps[0].place)
        for _key, group in groupby(steps, self._sentence_key):
            run = list(group)
            for step in run:
                self._read(step)
            told = [step for step in run if not book.claims(step)]
            if not told:
                continue
            if isinstance(told[0].entry, entries.Attack):
                self._attacks([(s, s.entry) for s in told if isinstance(s.entry, entries.Attack)])
            elif faces := [face for step in told if (face := cards.face_of(step))]:
                self._cards(faces)
            else:
                self._other(told[0])
            for turn in (t for s in told for t in summary.turns(book.language, book.roster, s)):
                book.add(Passage("turning", [Line((turn,))], is_turn=True))

    def _sentence_key(self, step: PlayedEntry) -> object:
        """Return a key that is equal for neighbours that are told in one sentence."""
        entry, face = step.entry, cards.face_of(step)
        if self.book.is_full or entry.omitted:
            return step.record.id
        if isinstance(entry, entries.Attack) and entry.field != entries.WORST:
            return "attack", entry.target
        return ("cards", cards.alike(face)) if face and face.is_wordless else step.record.id

    def _read(self, step: PlayedEntry) -> None:
        if isinstance(entry := step.entry, entries.ShadowField):
            if entry.text or step.record.withheld:
                self._fields[entry.number] = step
            if entry.effects:
                self._stirs[entry.number] = [e.bar for e in entry.effects if e.amount > 0]

    def _shadow_card(
        self, shadow: ShadowBoard, steps: list[PlayedEntry], *, with_effects: bool
    ) -> Card | None:
        _, card, rows = self.book.language, shadow.card, []
        worded = (step for step in steps if words(step))
        read = {s.entry.number: s for s in worded if isinstance(s.entry, entries.ShadowField)}
        self._on_the_card = list(read.values())
        for number, step in sorted(read.items()):
            effects = shadow.fields[number].effects if with_effects and self.has_numbers else ()
            note = ", ".join(
                f"{signed(e.amount)}\xa0{cards.bar_names(_, [e.bar])}" for e in effects
            )
            said = quotation(_, step) if number in (1, 2) else words(step)
            rows.append(Row(_(_FIELDS[number]), said, note))
        emotion = cards.bar_names(_, [card.emotion or ""])
        title = _("A Shadow of {emotion}", emotion=emotion) if emotion else _("The Shadow")
        voice = _("voiced by {name}", name=self.name(card.voice)) if card.voice else ""
        return Card("shadow", (title,), voice, rows) if rows or voice or emotion else None

    def _attacks(self, run: list[tuple[PlayedEntry, entries.Attack]]) -> None:
        """Tell what the Shadow stirred in one player, and then each of its lines once."""
        book, _, first = self.book, self.book.language, run[0][1]
        bars = [
            bar
            for _step, attack in run
            for bar in (
                [attack.card[1].bar] if attack.card else self._stirs.get(attack.field or 0, [])
            )
        ]
        places = {"name": self.name(first.target), "emotions": cards.bar_names(_, bars)}
        if first.field == entries.WORST:
            lead = _("The Shadow did its worst to {name}.", **places)
        elif bars:
            lead = _("The Shadow turned to {name} and stirred {emotions}.", **places)
        else:
            lead = _("The Shadow turned to {name}.", **places)
        heard = set()
        book.end_paragraph()
        for step, attack in run:
            line = self._line(step, attack)
            line = () if fold(plain(line)) in heard else line
            heard.add(fold(plain(line)))
            book.tell(
                step, lead, line, cards.noted(_, step), notes=self._notes(step), style="shadow"
            )
            lead = ""
        book.end_paragraph()

    def _line(self, step: PlayedEntry, attack: entries.Attack) -> Runs:
        """Return the attack's own words, or else those of its field on the Shadow's card."""
        is_its_own = attack.text or "text" in step.record.withheld
        if not (source := step if is_its_own else self._fields.get(attack.field or 0)):
            return ()
        if attack.field in (1, 2):
            return quotation(self.book.language, source, cited=True)
        return words(source, cited=True)

    def _cards(self, faces: list[cards.CardFace]) -> None:
        book, _, step = self.book, self.book.language, faces[0].step
        if not faces[0].is_wordless:
            notes = self._notes(step) if book.is_full else self._moved(step)
            book.lay(step, cards.laid(_, book.roster, faces[0], with_purpose=not notes), notes)
            return
        book.tell(step, cards.deed(_, book.roster, faces), notes=self._notes(step), style="deeds")
        for face in faces[1:]:
            book.tell(face.step)

    def _other(self, step: PlayedEntry) -> None:
        book, _, entry = self.book, self.book.language, step.entry
        told: list[Runs | str] = [words(step)]
        if entry.text and (isinstance(entry, entries.Shadow) or _is_first_gift(step)):
            return
        if isinstance(entry, entries.Event):
            emotion = cards.bar_names(_, [entry.emotion or ""])
            told = [words(step), _(_EVENTS[entry.type], emotion=emotion), cards.noted(_, step)]
        elif isinstance(entry, entries.Gift) and not _is_first_gift(step):
            places = {"giver": self.name(entry.giver), "name": self.name(entry.receiver)}
            told = [_("{giver} gave {name} a super power.", **places), quotation(_, step)]
        elif isinstance(entry, Join):
            told = [_("{name} joined the table.", name=self.name(entry.player)), words(step)]
        elif isinstance(entry, Scene) and entry.heading.strip():
            book.set_apart(
                step, Passage("prose", [Line(words(step))], words(step, "heading", "title"))
            )
            return
        elif any(step is each for each in self._on_the_card):
            told = []
        elif isinstance(entry, entries.ShadowField) and words(step):
            told = [weave(_("First told as: {words}"), words=words(step))]
        book.tell(step, *told, notes=self._notes(step))

    def _notes(self, step: PlayedEntry) -> list[str]:
        """Return the full record's notes. Elsewhere the tally shows where an entry led."""
        _ = self.book.language
        if not self.book.is_full:
            return []
        if isinstance(step.entry, entries.PileCard):
            return [_(effect.said) for effect in step.entry.effects]
        notes = (*(change.said for change in step.changes), *step.remarks)
        return [*map(_, notes)] if self.has_numbers else []

    def _moved(self, step: PlayedEntry) -> list[str]:
        """List amounts only: the values of emotions would give a private split of points away."""
        _, moved = self.book.language, defaultdict(list)
        for change in step.changes if self.has_numbers else ():
            who = _("The Shadow") if change.gauge.startswith("shadow.") else change.who
            moved[f"{signed(change.amount)} {cards.bar_names(_, [change.what])}"].append(who)
        return [f"{_.listed(names)} {amount}" for amount, names in moved.items()]

    def _tally(self, standing: Standing) -> str:
        return self.book.language(
            "Resistance: {players}. The Shadow: level {level}, Significance {significance}.",
            players=", ".join(f"{self.name(p)} {n}" for p, n in standing.resistance.items()),
            level=standing.level,
            significance=standing.significance,
        )
