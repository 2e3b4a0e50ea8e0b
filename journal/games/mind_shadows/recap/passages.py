"""How each kind of entry is told. The Shadow's words are the Shadow's, never its Voice's."""

from functools import singledispatchmethod

from journal.core.board import Place
from journal.core.entries import Entry
from journal.core.recap.phrases import Phrasebook, joined, quoted, typed
from journal.core.recap.story import Line, Passage
from journal.core.replay import PlayedEntry
from journal.core.roster import Roster
from journal.core.text import listed
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.entries import WORST

FORMS = {
    "negative": ("Something went wrong:", "The turn brought bad news:", "This happened:"),
    "positive": ("Something good happened:", "The turn brought good news:"),
    "bare event": ("Something happened that stirred {emotion}.", "An event brought {emotion}."),
    "drain": ("The turn began by wearing everyone down.", "Everyone had a little less to give."),
    "boost": ("Everyone caught their breath.", "The turn began with new strength for all."),
    "significance": ("The Shadow came to matter more.", "The Shadow loomed a little larger."),
    "gifts": ("It was time to give each other strengths.", "New strengths went round the table."),
    "gift": ("{giver} saw a strength in {who}", "{giver} gave {who} a super power"),
    "target": (
        "The Shadow turned to {who}.",
        "The Shadow chose {who}.",
        "The Shadow came for {who}.",
    ),
    "says": ("It said", "It spoke", "Its words were"),
    "says again": ("It said again", "It repeated", "It came back to this"),
    "does": ("It acted", "It did this"),
    "does again": ("It did this again", "Once more it acted"),
    "bare says": ("It spoke.", "It had something to say."),
    "bare does": ("It acted.", "It made its move."),
    "worst": ("It did its worst.", "It did the worst that it could."),
    "worst told": ("It did its worst", "This was its worst"),
    "Destruction": ("It drew on Destruction", "It brought Destruction"),
    "Devastation": ("It drew on Devastation", "It brought Devastation"),
    "for": ("{giver} turned to {who}", "{giver} had {card} for {who}", "From {giver} to {who}"),
    "against": ("{giver} faced the Shadow", "{giver} answered the Shadow", "{giver} pushed back"),
    "super": ("{giver} used a super power {aim}", "{giver} called on a strength {aim}"),
    "written": ("{giver} wrote a new card {aim}", "{giver} filled a blank card {aim}"),
    "second": ("And {aim}", "Then, {aim}", "Another card, {aim}"),
    "bare card": ("{giver} played {card} {aim}.", "There was {card} from {giver} {aim}."),
    "breakdown": ("{who} had no Resistance left.", "It was too much for {who}, for now."),
    "recovery": ("{who} was back.", "{who} found some Resistance again."),
}


class Teller:
    def __init__(self, roster: Roster) -> None:
        self.name = roster.name
        self.say = Phrasebook(FORMS).say
        self.has_shadow = False
        self._fields: dict[int, str] = {}
        self._heard: set[str] = set()
        self._target: tuple[Place, int] | None = None
        self._giver: tuple[Place, int] | None = None

    @singledispatchmethod
    def passage(self, entry: Entry, step: PlayedEntry) -> Passage:
        """Narration, and whatever words any other entry was given."""
        return Passage("prose", [typed(entry.text)])

    def aftermath(self, step: PlayedEntry) -> Line:
        """Who broke down or came back, which the story tells at every depth."""
        turns = (moment for moment in step.moments if moment.kind in ("breakdown", "recovery"))
        return joined(*(self.say(turn.kind, who=self.name(turn.players[0])) for turn in turns))

    @passage.register
    def _shadow(self, _: entries.Shadow, step: PlayedEntry) -> Passage:
        self.has_shadow = True
        self._fields.clear()
        self._heard.clear()
        return Passage("prose", [])

    @passage.register
    def _field(self, field: entries.ShadowField, step: PlayedEntry) -> Passage:
        """The card shows a field's words. They are remembered here for when it is used."""
        if field.text or step.record.withheld:
            self._fields[field.number] = field.text
        return Passage("prose", [] if self.has_shadow else [typed(field.text)])

    @passage.register
    def _gift(self, gift: entries.Gift, step: PlayedEntry) -> Passage:
        lead = self.say("gift", giver=self.name(gift.giver), who=self.name(gift.receiver))
        return Passage("gift", [_introducing(lead, quoted(gift.text))])

    @passage.register
    def _event(self, event: entries.Event, step: PlayedEntry) -> Passage:
        words = typed(event.text)
        if event.emotion and not words:
            lead = self.say("bare event", emotion=event.emotion.capitalize())
        else:
            lead = self.say(event.type)
        return Passage("event", [joined(lead, words), _note(event.note)], number=step.card)

    @passage.register
    def _attack(self, attack: entries.Attack, step: PlayedEntry) -> Passage:
        turned: Line = ()
        self._giver = None
        if self._target != (step.place, attack.target):
            self._target = (step.place, attack.target)
            turned = self.say("target", who=self.name(attack.target))
        if card := attack.card:
            action = _introducing(self.say(card[0]), typed(attack.text))
        else:
            varied = attack.text or "text" in step.record.withheld
            words = attack.text if varied else self._fields.get(attack.field or 0, "")
            action = self._field_action(attack.field, words)
        return Passage("shadow", [joined(turned, action), _note(attack.note)], number=step.card)

    @passage.register
    def _card(self, card: entries.PlayerCard, step: PlayedEntry) -> Passage:
        giver, words = self.name(card.giver), quoted(card.text)
        is_super = isinstance(card, entries.Super)
        who = self.name(card.target) if isinstance(card.target, int) else "everyone"
        aim = "against the Shadow" if card.target == "shadow" else f"for {who}"
        if not words:
            key, aim = "bare card", aim + ("" if step.record.effects_withheld else _purpose(card))
        elif is_super or card.new:
            key = "super" if is_super else "written"
        elif self._giver == (step.place, card.giver):
            key = "second"
        else:
            key = "against" if card.target == "shadow" else "for"
        self._giver = (step.place, card.giver)
        kind = "a super power" if is_super else "a new card" if card.new else "a card"
        lead = self.say(key, giver=giver, who=who, aim=aim, card=kind)
        lines = [_introducing(lead, words) if words else lead, _note(card.note)]
        if isinstance(card, entries.Support) and (feeling := typed(card.feeling, cited=True)):
            lines.append(("How it felt: ", *feeling))
        return Passage("power" if is_super else "support", lines, number=step.card)

    def _field_action(self, field: int | None, words: str) -> Line:
        verb = "does" if field == 3 else "says"
        if not words.strip():
            return self.say("worst" if field == WORST else f"bare {verb}")
        again = " again" * (words in self._heard)
        self._heard.add(words)
        lead = self.say("worst told" if field == WORST else verb + again)
        return _introducing(lead, quoted(words) if field in (1, 2) else typed(words))


def _purpose(card: entries.PlayerCard) -> str:
    """What a card with no words was for, as far as its effects say."""
    eased = [effect.bar.capitalize() for effect in card.effects if effect.amount < 0]
    raised = [effect.bar.capitalize() for effect in card.effects if effect.amount > 0]
    if card.target == "shadow" or not (eased or raised):
        return ""
    return f", to ease {listed(eased)}" if eased else f", to bring {listed(raised)}"


def _introducing(lead: Line, words: Line) -> Line:
    return (*lead, ": ", *words) if words else (*lead, ".")


def _note(note: str) -> Line:
    words = typed(note, cited=True)
    return ("Noted on the card: ", *words) if words else ()
