"""The kinds of entry in Mind Shadows."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from journal.core import arguments, settings
from journal.core.accounts import WRITING_UP
from journal.core.arguments import Amount, Arg, Effect, Name, PlayerId, Text, bar_name, between
from journal.core.entries import HOST_OWNER, Entry, Join, Narration, Owner, Reflection, Scene
from journal.core.messages import N_, Message
from journal.core.roster import Roster
from journal.core.settings import Setting

WORST = 4
"""The field of a Shadow's card that holds the worst it could do. Its words are private."""


def _guilt_for_shame(name: object) -> object:
    return "guilt" if name == "shame" else name


def _guilt_in_effects(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    return tuple(Effect(amount=e.amount, bar="guilt") if e.bar == "shame" else e for e in effects)


def _naming(what: str, effects: tuple[Effect, ...]) -> str:
    """Put a card's effects after its headline."""
    said = [effect.said for effect in effects]
    return Message("{what}: {effects}", what=what, effects=said) if effects else what


NegativeName = Literal["fear", "anger", "pain", "sorrow", "guilt"]
NEGATIVE: tuple[str, ...] = get_args(NegativeName)
Negative = Annotated[NegativeName, BeforeValidator(_guilt_for_shame)]
Emotion = Annotated[Name, AfterValidator(_guilt_for_shame)]
Effects = Annotated[arguments.Effects, AfterValidator(_guilt_in_effects)]
FieldNumber = Annotated[int, between(1, WORST)]
Sort = Literal["support", "super", "event", "destruction", "devastation"]
SORTS: dict[Sort, str] = {
    "support": N_("Support card"),
    "super": N_("Super power"),
    "event": N_("Event card"),
    "destruction": N_("Destruction card"),
    "devastation": N_("Devastation card"),
}
BARS = (
    *(N_("Fear"), N_("Anger"), N_("Pain"), N_("Sorrow"), N_("Guilt"), N_("Joy")),
    *(N_("Resistance"), N_("Level"), N_("Significance")),
)
"""The bars that the game names. A table names its other emotions itself."""
CardNote = Annotated[Text, Arg("Note on the card", "note")]


class Rule(settings.Rule):
    """A setting, from this line on."""

    settings = (
        Setting("max-resistance", N_("Highest Resistance"), numeric=True),
        Setting("max-level", N_("Highest level of the Shadow"), numeric=True),
        Setting("max-significance", N_("Highest Significance"), numeric=True),
        Setting("positive-emotions", N_("Positive emotions besides Joy")),
        Setting(
            "written-bonus",
            N_("Bonus for written cards"),
            "each-four",
            ("each-four", "once", "every-turn"),
        ),
        Setting("next-level", N_("What the next Shadow takes over"), "sum", ("sum", "highest")),
        settings.switch("bars", N_("Show the bars")),
        Setting("reflective", N_("The reflective mode"), "off", ("on", "off")),
    )


class Trail(Entry):
    """What a position on the positive trail gives, as your board shows it."""

    kind = "trail"
    title = "Trail reward"

    position: Annotated[int, between(1, 999), Arg("Position")]
    resistance: Annotated[int, between(0, 99), Arg("Resistance", "resistance")] = 0
    cards: Annotated[int, between(0, 99), Arg("Cards", "cards")] = 0

    def setting(self) -> str:
        return f"trail {self.position}"

    def headline(self, roster: Roster) -> str:
        gains = [N_("{amount} Resistance", amount=self.resistance)] if self.resistance else []
        gains += [N_("{count} card", "{count} cards", count=self.cards)] if self.cards else []
        what = gains or N_("nothing")
        return N_("The trail gives {what} at {number}", what=what, number=self.position)


class Roles(Entry):
    """Who counts, and who tells the story."""

    kind = "roles"
    title = N_("Roles")

    counter: Annotated[PlayerId | None, Arg("Counter", "counter")] = None
    storyteller: Annotated[PlayerId | None, Arg("Storyteller", "storyteller")] = None

    def headline(self, roster: Roster) -> str:
        roles = {
            N_("{name} is the Counter"): self.counter,
            N_("{name} is the Storyteller"): self.storyteller,
        }
        held = [Message(role, name=roster.name(who)) for role, who in roles.items() if who]
        return Message("{roles}", roles=held) if held else self.title


class Gift(Entry):
    """One player gives another a super power: a strength that they have in real life."""

    kind = "gift"
    title = "Gift"
    asks = "Which strength is it?"
    doer = "giver"

    giver: Annotated[PlayerId, Arg("Who gives")]
    receiver: Annotated[PlayerId, Arg("To whom", "to")]
    new: Annotated[bool, Arg("Written on the spot", "new")] = False

    def headline(self, roster: Roster) -> str:
        giver, name = roster.name(self.giver), roster.name(self.receiver)
        return N_("{giver} gives {name} a super power", giver=giver, name=name)

    def remembered(self) -> dict[str, str]:
        return {} if self.new else {"text": "super power"}


class Shadow(Entry):
    """Starts a match. The words are the Shadow's name."""

    kind = "shadow"
    title = "Shadow"
    asks = "What is the Shadow called?"
    doer = "voice"

    emotion: Annotated[Negative | None, Arg("Emotion", "emotion")] = None
    voice: Annotated[PlayerId | None, Arg("Voice of the Shadow", "voice")] = None
    level: Annotated[Amount | None, Arg("Level", "level")] = None
    significance: Annotated[Amount | None, Arg("Significance", "significance")] = None

    def headline(self, roster: Roster) -> str:
        what = N_("A Shadow")
        if self.emotion:
            what = N_("A Shadow of {emotion}", emotion=bar_name(self.emotion))
        if not self.voice:
            return what
        return N_("{what}, voiced by {name}", what=what, name=roster.name(self.voice))

    def next_secret_owner(self, secret_owner: Owner) -> Owner:
        return self.voice or HOST_OWNER


class ShadowField(Entry):
    """A field of the Shadow's card, and its effect. The words of field 4 are private."""

    kind = "field"
    title = "Field of the Shadow’s card"
    asks = "What does the field say?"

    number: Annotated[FieldNumber, Arg("Field")]
    effects: Annotated[Effects, Arg("Effect")] = ()

    def headline(self, roster: Roster) -> str:
        return _naming(N_("Field {number} of the Shadow’s card", number=self.number), self.effects)

    def describes(self) -> str:
        return f"field {self.number}"

    def private_by_default(self, secret_owner: Owner) -> dict[str, Owner]:
        return {"text": secret_owner} if self.number == WORST else {}


class Event(Entry):
    """The Storyteller's roll. A negative or a positive event is a card, and names its emotion."""

    kind = "event"
    title = "Event"
    asks = "What happened?"
    doer = ""

    type: Annotated[
        Literal["negative", "drain", "significance", "boost", "positive", "gifts"], Arg("Roll")
    ]
    emotion: Annotated[Emotion | None, Arg("Emotion", symbol="E")] = None
    note: CardNote = ""

    @model_validator(mode="after")
    def _a_card_has_an_emotion(self) -> Self:
        if self.is_card and not self.emotion:
            raise ValueError(f"A {self.type} event needs its emotion.")
        if self.emotion and not self.is_card:
            raise ValueError("Only a negative or a positive event has an emotion.")
        return self

    @property
    def is_card(self) -> bool:
        return self.type in ("negative", "positive")

    @property
    def wants_words(self) -> bool:
        return self.is_card

    def remembered(self) -> dict[str, str]:
        return {"text": f"{self.type} event"} if self.is_card else {}

    def headline(self, roster: Roster) -> str:
        form = {
            "negative": N_("A negative event: {emotion}"),
            "positive": N_("A positive event: {emotion}"),
            "drain": N_("Everyone loses Resistance"),
            "significance": N_("The Shadow grows in Significance"),
            "boost": N_("Everyone gains Resistance"),
            "gifts": N_("The players give each other super powers"),
        }[self.type]
        return Message(form, emotion=bar_name(self.emotion or ""))


class Attack(Entry):
    """The Shadow acts on its target. A field with no words speaks the card's own."""

    kind = "attack"
    title = "The Shadow acts"
    asks = "What did the Shadow say?"
    doer = ""

    target: Annotated[PlayerId, Arg("Target")]
    field: Annotated[FieldNumber | None, Arg("Field", "field")] = None
    destruction: Annotated[Emotion | None, Arg("Or Destruction", "destruction", "E")] = None
    devastation: Annotated[Emotion | None, Arg("Or Devastation", "devastation", "E")] = None
    note: CardNote = ""

    @model_validator(mode="after")
    def _is_one_action(self) -> Self:
        if (self.field, self.destruction, self.devastation).count(None) != 2:
            raise ValueError("Give one of field, destruction and devastation.")
        return self

    @property
    def card(self) -> tuple[str, Effect] | None:
        """The name and the effect of the card that was drawn, if one was."""
        if self.destruction:
            return "Destruction", Effect(amount=3, bar=self.destruction)
        if self.devastation:
            return "Devastation", Effect(amount=5, bar=self.devastation)
        return None

    @property
    def wants_words(self) -> bool:
        return self.field is None

    def remembered(self) -> dict[str, str]:
        return {"text": f"{card[0]} {card[1].bar}"} if (card := self.card) else {}

    def headline(self, roster: Roster) -> str:
        name = roster.name(self.target)
        if self.destruction:
            return N_("The Shadow turns a Destruction card on {name}", name=name)
        if self.devastation:
            return N_("The Shadow turns a Devastation card on {name}", name=name)
        return N_("The Shadow turns field {number} on {name}", number=self.field, name=name)

    def private_by_default(self, secret_owner: Owner) -> dict[str, Owner]:
        return {"text": secret_owner, "note": secret_owner} if self.field == WORST else {}


def aimed(what: str, target: int | str | None, roster: Roster) -> str:
    """Say whom a card, or its giver, is for."""
    if isinstance(target, int):
        return N_("{what} for {name}", what=what, name=roster.name(target))
    if target == "shadow":
        return N_("{what} against the Shadow", what=what)
    return N_("{what} for everyone", what=what) if target else what


class PlayerCard(Entry):
    """A card from a player's hand."""

    asks = "What does the card say?"
    doer = "giver"
    plays: ClassVar[tuple[str, str]]
    """Its headline if it is printed, and if it is new."""

    giver: Annotated[PlayerId, Arg("Who plays it")]
    target: Annotated[PlayerId | Literal["shadow", "all"], Arg("On whom", "to")]
    effects: Annotated[Effects, Field(min_length=1), Arg("Effect")]
    new: Annotated[bool, Arg("Written on the spot", "new")] = False
    note: CardNote = ""

    def headline(self, roster: Roster) -> str:
        played = Message(self.plays[self.new], name=roster.name(self.giver))
        return aimed(played, self.target, roster)


class Support(PlayerCard):
    """A support card. In the reflective mode, the feeling and the split of points are private."""

    kind = "support"
    title = "Support card"
    plays = N_("{name} plays a support card"), N_("{name} plays a new support card")
    confides = "feeling"

    feeling: Annotated[Text, Arg("How it felt", "feeling")] = ""

    def remembered(self) -> dict[str, str]:
        """A card that was written on the spot comes back only if it is kept for the deck."""
        return {} if self.new or len(self.effects) > 1 else {"text": str(self.effects[0])}

    def private_by_default(self, secret_owner: Owner) -> dict[str, Owner]:
        if self.feeling or len(self.effects) > 1:
            return {"feeling": self.target if isinstance(self.target, int) else self.giver}
        return {}


class Super(PlayerCard):
    """A super power: 5 points on one target, or 4 on `all`."""

    kind = "super"
    title = "Super power"
    plays = N_("{name} plays a super power"), N_("{name} plays a new super power")

    def remembered(self) -> dict[str, str]:
        return {} if self.new else {"text": "super power"}


class PileCard(Entry):
    """A card that is read off the paper pile. From it on, the match has no numbers."""

    kind = "pile"
    title = "Card from the pile"
    asks = "What does the card say?"
    doer = "giver"

    sort: Annotated[Sort, Arg("Sort of card")]
    giver: Annotated[PlayerId | None, Arg("Who played it", "by")] = None
    target: Annotated[PlayerId | Literal["shadow", "all"] | None, Arg("For whom", "for")] = None
    effects: Annotated[Effects, Arg("Effect")] = ()
    new: Annotated[bool, Arg("Written on the spot", "new")] = False

    @property
    def is_players(self) -> bool:
        """Whether it came from a player's hand."""
        return self.sort in ("support", "super")

    @property
    def wants_words(self) -> bool:
        return not self.photos

    def headline(self, roster: Roster) -> str:
        what = SORTS[self.sort]
        if self.giver:
            what = N_("{what} from {name}", what=what, name=roster.name(self.giver))
        return _naming(aimed(what, self.target, roster), self.effects)


def support_cards(told: Iterable[Entry]) -> Iterator[Support | PileCard]:
    """Those with words, whether they were logged or read off the pile."""
    for card in (entry for entry in told if entry.text.strip()):
        if isinstance(card, Support) or (isinstance(card, PileCard) and card.sort == "support"):
            yield card


class Outcome(Entry):
    """The table says how the match ended, whatever the bars say."""

    kind = "outcome"
    title = "Outcome"

    result: Annotated[Literal["won", "lost", "stopped"], Arg("How it ended")]

    def headline(self, roster: Roster) -> str:
        return {
            "won": N_("The table says that the match was won"),
            "lost": N_("The table says that the match was lost"),
            "stopped": N_("The table says that the match was stopped"),
        }[self.result]


class Count(Entry):
    """Ends the turn. The numbers are always worked out from the boards."""

    kind = "count"
    title = N_("The count")


class Stop(Entry):
    """The table stops the match without an outcome."""

    kind = "stop"
    title = N_("The match is stopped")


class Continue(Entry):
    """The table goes on with a match that it had stopped."""

    kind = "continue"
    title = N_("The match goes on")


class Set(Entry):
    """The table's boards win. A bar is `resistance`, an emotion, `level` or `significance`."""

    kind = "set"
    title = "Correction"

    target: Annotated[PlayerId | Literal["shadow"], Arg("Whose board")]
    bar: Annotated[Emotion, Arg("Bar", symbol="BAR")]
    value: Annotated[Amount, Arg("Value")]

    @model_validator(mode="after")
    def _is_on_that_board(self) -> Self:
        on_shadow = self.bar in ("level", "significance")
        if self.target == "shadow" and not on_shadow:
            raise ValueError("The Shadow has a level and a significance.")
        if self.target != "shadow" and on_shadow:
            raise ValueError(f"Only the Shadow has a {self.bar}.")
        return self

    def headline(self, roster: Roster) -> str:
        whose = N_("The Shadow") if self.target == "shadow" else roster.name(self.target)
        return N_("{name}’s {bar} is matched to the table", name=whose, bar=bar_name(self.bar))


KINDS = (
    *(Event, Attack, Support, Super, Count),
    *(Narration, Gift, Shadow, ShadowField, Stop, Continue, PileCard, Outcome),
    *(Roles, Join, Set, Rule, Trail, Scene, Reflection),
    *WRITING_UP,
)
