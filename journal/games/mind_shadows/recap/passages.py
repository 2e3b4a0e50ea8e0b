"""How a turn is told, but for the players' cards. The Shadow's words are never its Voice's."""

from collections.abc import Iterator

from journal.core.replay import PlayedEntry
from journal.core.roster import Roster
from journal.core.text import fold, listed
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.recap.cards import noted
from journal.recap.folding import Fact, sentences
from journal.recap.phrases import continued, joined, words
from journal.recap.story import Form, Line, Passage, plain

_ROLLS = {
    "drain": Fact("Everyone", "lost a little Resistance"),
    "boost": Fact("Everyone", "gained a little Resistance"),
    "significance": Fact("The Shadow", "came to matter more"),
    "gifts": Fact("The players", "gave each other new strengths"),
}


class Teller:
    """Remembers what the Shadow's card says, and what the Shadow has said already."""

    def __init__(self, roster: Roster, *, repeats: bool = False) -> None:
        """Unless it `repeats`, a line that the Shadow says again is told only the first time."""
        self.roster, self.name = roster, roster.name
        self._repeats = repeats
        self._fields: dict[int, PlayedEntry] = {}
        self._stirs: dict[int, list[str]] = {}
        self._heard: set[str] = set()

    def read(self, step: PlayedEntry) -> None:
        """Take note of a new Shadow, or of a field of its card."""
        entry = step.entry
        if isinstance(entry, entries.Shadow):
            self._fields, self._stirs, self._heard = {}, {}, set()
        elif isinstance(entry, entries.ShadowField):
            if entry.text or step.record.withheld:
                self._fields[entry.number] = step
            if entry.effects:
                self._stirs[entry.number] = [e.bar for e in entry.effects if e.amount > 0]

    def event(self, event: entries.Event, step: PlayedEntry) -> Passage | Fact:
        emotion = (event.emotion or "").capitalize()
        fact = _ROLLS.get(event.type) or (
            Fact("Bad news", f"stirred {emotion}")
            if event.type == "negative"
            else Fact("Good news", f"brought {emotion}")
        )
        if not (words(step) or noted(step)):
            return fact
        return Passage("event", [joined(continued(str(fact), step), noted(step))])

    def gift(self, gift: entries.Gift, step: PlayedEntry) -> Passage | Fact:
        giver, gave = self.name(gift.giver), f"gave {self.name(gift.receiver)} a super power"
        if strength := words(step, form="speech"):
            return Passage("gift", [(f"{giver} {gave}: ", *strength)])
        return Fact(giver, gave)

    def attacks(self, run: list[tuple[entries.Attack, PlayedEntry]]) -> Passage:
        """What the Shadow did to one player: the emotions that it stirred, then its words."""
        stirred = dict.fromkeys(bar.capitalize() for attack, _ in run for bar in self._bars(attack))
        lead = f"The Shadow turned to {self.name(run[0][0].target)}"
        lead += f" and stirred {listed(stirred)}." if stirred else "."
        heard_before = set(self._heard)
        told = [line for attack, step in run for line in self._deeds(attack, step)]
        worst = (self._line(*each) for each in run if each[0].field == entries.WORST)
        if any(not line or self._key(line) in heard_before for line in worst):
            told.append(("It did its worst.",))
        if not told and any(self._key(self._line(*each)) in heard_before for each in run):
            told = [("It only repeated itself.",)]
        return Passage("shadow", [joined((lead,), *told)])

    def aftermath(self, step: PlayedEntry) -> Line:
        """Who broke down or came back, which the story tells at every depth."""
        told = {"breakdown": "had no Resistance left", "recovery": "found some Resistance again"}
        turns = (moment for moment in step.moments if moment.kind in told)
        return sentences(Fact(self.name(turn.players[0]), told[turn.kind]) for turn in turns)

    def _bars(self, attack: entries.Attack) -> list[str]:
        return [card[1].bar] if (card := attack.card) else self._stirs.get(attack.field or 0, [])

    def _deeds(self, attack: entries.Attack, step: PlayedEntry) -> Iterator[Line]:
        line = self._line(attack, step)
        if line and (self._repeats or self._key(line) not in self._heard):
            self._heard.add(self._key(line))
            yield ("It did its worst: ", *line) if attack.field == entries.WORST else line
        if note := noted(step):
            yield note

    def _line(self, attack: entries.Attack, step: PlayedEntry) -> Line:
        """The attack's own words, or else those of its field on the Shadow's card."""
        is_its_own = attack.text or "text" in step.record.withheld
        source = step if is_its_own else self._fields.get(attack.field or 0)
        form: Form = "speech" if attack.field in (1, 2) else "sentence"
        return words(source, form=form, cited=True) if source else ()

    @staticmethod
    def _key(line: Line) -> str:
        return fold(plain(line))
