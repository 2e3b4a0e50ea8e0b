"""The kinds of entry aboard the ship."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from journal.core import entries, settings
from journal.core.accounts import WRITING_UP
from journal.core.arguments import Amount, Arg, PlayerId, PlayerIds, RoomId, Text, between
from journal.core.entries import Entry, Join, Narration, Reflection
from journal.core.messages import N_, Message
from journal.core.roster import Roster

SLOTS = 5
TOKENS = settings.switch("tokens", N_("Count tokens"))

Answer = Literal["yes", "yes-and", "yes-but", "perhaps", "no-but", "no", "no-and"]
Slot = Annotated[int, between(1, SLOTS), Arg("Slot", "slot")]
Answered = Annotated[Answer | None, Arg("Answer", "answer")]
Closing = Annotated[RoomId | None, Arg("Room that closes", "close")]


ANSWERS: dict[Answer, str] = {
    "yes-and": N_("yes, and"),
    "yes": N_("yes"),
    "yes-but": N_("yes, but"),
    "perhaps": N_("perhaps"),
    "no-but": N_("no, but"),
    "no": N_("no"),
    "no-and": N_("no, and"),
}
_HELD = {
    "role": N_("{name}’s Role"),
    "fate": N_("{name}’s Fate"),
    "mystery": N_("{name}’s Mystery"),
    "authority": N_("{name}’s Authority"),
}


def _answered(asked: str, answer: Answer | None) -> str:
    return Message("{asked}: {answer}", asked=asked, answer=ANSWERS[answer]) if answer else asked


class Rule(settings.Rule):
    """A setting, from this line on."""

    settings = (TOKENS, settings.switch("map", N_("Keep the map")))


class Card(Entry):
    """A card that a player drafted."""

    kind = "card"
    title = "Card"
    asks = "What does the card say?"
    doer = "player"

    player: Annotated[PlayerId, Arg("Whose card")]
    type: Annotated[Literal["role", "fate", "mystery", "authority"], Arg("Kind of card")]

    def headline(self, roster: Roster) -> str:
        return Message(_HELD[self.type], name=roster.name(self.player))

    def describes(self) -> str:
        return "" if self.type == "authority" else f"{self.type} of {self.player}"

    def remembered(self) -> dict[str, str]:
        return {"text": self.type}


class Bond(Entry):
    """What ties a character to the neighbour on the right. The words are the answer."""

    kind = "bond"
    title = "Bond"
    asks = "What ties them together?"
    doer = "player"

    player: Annotated[PlayerId, Arg("Whose bond")]
    other: Annotated[PlayerId, Arg("With whom", "with")]
    question: Annotated[Text, Arg("Question", "question")] = ""
    followup: Annotated[Text, Arg("Follow-up", "followup")] = ""

    def headline(self, roster: Roster) -> str:
        name, other = roster.name(self.player), roster.name(self.other)
        return N_("{name}’s bond with {other}", name=name, other=other)


class Room(Entry):
    """Places a room, or states how many passages it has."""

    kind = "room"
    title = "Room"

    room: Annotated[RoomId, Arg("Room")]
    origin: Annotated[RoomId | None, Arg("Reached from", "from")] = None
    passages: Annotated[Annotated[int, between(0, 99)] | None, Arg("Passages", "passages")] = None

    def headline(self, roster: Roster) -> str:
        room = roster.rooms[self.room]
        if self.origin:
            room = N_("{room}, from {other}", room=room, other=roster.rooms[self.origin])
        if self.passages is None:
            return room
        return N_(
            "{room}, {count} passage", "{room}, {count} passages", room=room, count=self.passages
        )

    def prepares(self, following: Entry) -> bool:
        return isinstance(following, Scene) and following.room == self.room


class Passage(Entry):
    """Joins two rooms."""

    kind = "passage"
    title = "Passage"

    room: Annotated[RoomId, Arg("From")]
    other: Annotated[RoomId, Arg("To", "to")]

    def headline(self, roster: Roster) -> str:
        room, other = roster.rooms[self.room], roster.rooms[self.other]
        return N_("A passage joins {room} and {other}", room=room, other=other)


class Scene(entries.Scene):
    """A player frames a scene; by default whoever is next."""

    doer = "framer"

    framer: Annotated[PlayerId | None, Arg("Who frames")] = None
    room: Annotated[RoomId | None, Arg("Room", "in")] = None
    present: Annotated[PlayerIds, Arg("Who is present", "present")] = ()
    prompt: Annotated[Text, Arg("The scene prompt", "prompt")] = ""

    def remembered(self) -> dict[str, str]:
        return {"prompt": "scene prompt"}

    def headline(self, roster: Roster) -> str:
        room = roster.rooms[self.room] if self.room else ""
        if not self.framer:
            return N_("A new scene in {room}", room=room) if room else N_("A new scene")
        form = N_("{name} frames a scene in {room}") if room else N_("{name} frames a scene")
        return Message(form, name=roster.name(self.framer), room=room)


class Say(Entry):
    """A character speaks, or with `as` someone who is not in the crew."""

    kind = "say"
    title = "Speech"
    asks = "What was said?"
    doer = "player"
    names_person = "speaker"
    topic = "person"

    player: Annotated[PlayerId | None, Arg("Who speaks")] = None
    speaker: Annotated[Text, Arg("Speaking as someone else", "as")] = ""

    def headline(self, roster: Roster) -> str:
        return N_("{name} speaks", name=roster.name(self.player) if self.player else N_("Someone"))


class Event(Entry):
    """Something happens aboard."""

    kind = "event"
    title = N_("Event")
    asks = "What happened?"
    doer = ""


class Creature(Entry):
    """A trace of the Creature, which is itself never described."""

    kind = "creature"
    title = N_("Trace of the Creature")
    asks = "What did it leave behind?"
    doer = ""


class Dream(Entry):
    """A character dreams."""

    kind = "dream"
    title = "Dream"
    asks = "What was the dream?"
    doer = "player"

    player: Annotated[PlayerId, Arg("Who dreams")]

    def headline(self, roster: Roster) -> str:
        return N_("{name} dreams", name=roster.name(self.player))


class Clue(Entry):
    """A clue to one or more Mysteries: the giver, then their owners."""

    kind = "clue"
    title = "Clue"
    asks = "What is the clue?"
    doer = "giver"

    giver: Annotated[PlayerId, Arg("Who gives it")]
    owners: Annotated[PlayerIds, Field(min_length=1), Arg("Whose Mystery", "for")]

    def headline(self, roster: Roster) -> str:
        giver, names = roster.name(self.giver), [*map(roster.name, self.owners)]
        return N_("{giver} gives a clue for {names}", giver=giver, names=names)


class Solve(Entry):
    """A Mystery is solved: the solver, then its owner."""

    kind = "solve"
    title = "Solution"
    asks = "What is the answer?"
    doer = "solver"

    solver: Annotated[PlayerId, Arg("Who solves it")]
    owner: Annotated[PlayerId, Arg("Whose Mystery", "for")]
    close: Closing = None

    def headline(self, roster: Roster) -> str:
        giver, name = roster.name(self.solver), roster.name(self.owner)
        return N_("{giver} solves {name}’s Mystery", giver=giver, name=name)


class Fate(Entry):
    """A character's Fate is fulfilled."""

    kind = "fate"
    title = "Fate"
    asks = "How did it come true?"
    doer = "player"

    player: Annotated[PlayerId, Arg("Whose Fate")]
    close: Closing = None

    def headline(self, roster: Roster) -> str:
        return N_("{name}’s Fate is fulfilled", name=roster.name(self.player))


class Death(Entry):
    """A character dies."""

    kind = "death"
    title = "Death"
    asks = "How did it happen?"
    doer = "player"

    player: Annotated[PlayerId, Arg("Whose character")]
    close: Closing = None

    def headline(self, roster: Roster) -> str:
        return N_("{name}’s character dies", name=roster.name(self.player))


class Close(Entry):
    """Closes a room, which settles the oldest closing that is owed."""

    kind = "close"
    title = "Closing"

    room: Annotated[RoomId, Arg("Room that closes")]

    def headline(self, roster: Roster) -> str:
        return N_("{room} is closed", room=roster.rooms[self.room])


class Phrase(Entry):
    """A ritual phrase, said by one player about another's narration."""

    doer = "invoker"

    invoker: Annotated[PlayerId, Arg("Who asks")]
    narrator: Annotated[PlayerId, Arg("Who narrates", "to")]

    def headline(self, roster: Roster) -> str:
        giver, name = roster.name(self.invoker), roster.name(self.narrator)
        words = N_("“{words}”", words=self.title)
        return N_("{giver} to {name}: {words}", giver=giver, name=name, words=words)


class Detail(Phrase):
    """“More detail”: the invoker, then the narrator."""

    kind = "detail"
    title = N_("More detail")
    asks = "What was added?"


class Revision(Phrase):
    """A phrase that asks for a change. The words are the revision."""

    asks = "How was it told this time?"

    offer: Annotated[bool, Arg("With a token on offer", "offer")] = False
    refused: Annotated[bool, Arg("Refused", "refused")] = False
    replaces: Annotated[bool, Arg("Replaces the last words", "replaces")] = False

    @property
    def wants_words(self) -> bool:
        return not self.refused

    def headline(self, roster: Roster) -> str:
        asked = super().headline(roster)
        return N_("{what}, refused", what=asked) if self.refused else asked


class Harder(Revision):
    """“Harder”: the invoker, then the narrator, who revises unless `refused`."""

    kind = "harder"
    title = N_("Harder")


class Different(Revision):
    """“Try it a different way”: the invoker, then the narrator, who revises unless `refused`."""

    kind = "different"
    title = N_("Try it a different way")


class Challenge(Entry):
    """“That might not be so easy”: the invoker, then the actor. The words are the outcome."""

    kind = "challenge"
    title = "Challenge"
    asks = "How did it turn out?"
    doer = "invoker"

    invoker: Annotated[PlayerId, Arg("Who challenges")]
    actor: Annotated[PlayerId, Arg("Who acts", "to")]
    slot: Slot = 1
    skilled: Annotated[
        Annotated[int, between(0, SLOTS)] | None,
        Arg("Skilled: the slot that is free", "skilled", bare=0),
    ] = None
    answer: Answered = None
    stakes: Annotated[Text, Arg("Stakes", "stakes")] = ""
    question: Annotated[Text, Arg("Question", "question")] = ""
    detail: Annotated[Text, Arg("The card’s extra detail", "detail")] = ""

    def remembered(self) -> dict[str, str]:
        return {"detail": "answer"}

    def headline(self, roster: Roster) -> str:
        giver, name = roster.name(self.invoker), roster.name(self.actor)
        return _answered(N_("{giver} challenges {name}", giver=giver, name=name), self.answer)


class Endgame(Entry):
    """The table declares the endgame."""

    kind = "endgame"
    title = N_("Endgame")


class Epilogue(Entry):
    """One of a survivor's two last questions."""

    doer = "player"
    question: ClassVar[str]
    wonders: ClassVar[str]
    """What the table asks about a character."""

    player: Annotated[PlayerId, Arg("Who asks")]
    slot: Slot = 1
    answer: Answered = None

    def headline(self, roster: Roster) -> str:
        return _answered(Message(self.question, name=roster.name(self.player)), self.answer)


class Escape(Epilogue):
    """Does the character get out alive? An answer that starts with `no` kills, unless `alive`."""

    kind = "escape"
    title = "Escape"
    asks = "What becomes of them?"
    question = N_("{name} tries to escape")
    wonders = N_("Does {name} escape alive?")

    fate: Annotated[Literal["alive", "dead"] | None, Arg("The table says")] = None

    @property
    def kills(self) -> bool:
        return self.fate == "dead" if self.fate else (self.answer or "").startswith("no")


class Ending(Epilogue):
    """Is the ending a happy one?"""

    kind = "ending"
    title = "Ending"
    asks = "How does their story end?"
    question = N_("{name} asks for a happy ending")
    wonders = N_("Does {name} have a happy ending?")


class Leave(Entry):
    """A player leaves early, and drops out of the framing order and the end check."""

    kind = "leave"
    title = "Leaving early"
    doer = "player"

    player: Annotated[PlayerId, Arg("Who leaves")]

    def headline(self, roster: Roster) -> str:
        return N_("{name} leaves the table", name=roster.name(self.player))


class Dismiss(Entry):
    """The table lets go of what is owed: a player's dream or closing, or calling the endgame."""

    kind = "dismiss"
    title = "Dismissal"
    doer = "player"

    owed: Annotated[Literal["dream", "closing", "endgame"], Arg("What is owed")]
    player: Annotated[PlayerId | None, Arg("Whose")] = None

    @model_validator(mode="after")
    def _names_whose(self) -> Self:
        if (self.player is None) != (self.owed == "endgame"):
            raise ValueError("Name the player for a dream or a closing, and none for the endgame.")
        return self

    def headline(self, roster: Roster) -> str:
        if not self.player:
            return N_("A passage is still unexplored")
        if self.owed == "dream":
            return N_("{name}’s dream is skipped", name=roster.name(self.player))
        return N_("{name}’s closing is skipped", name=roster.name(self.player))


class Set(Entry):
    """The table's count wins: a player's tokens, or those on a slot of the answer line."""

    kind = "set"
    title = "Correction"

    player: Annotated[PlayerId | None, Arg("Player")] = None
    slot: Annotated[Annotated[int, between(1, SLOTS)] | None, Arg("Or slot", "slot")] = None
    tokens: Annotated[Amount, Arg("Tokens", "tokens")]

    @model_validator(mode="after")
    def _sets_one_thing(self) -> Self:
        if (self.player is None) == (self.slot is None):
            raise ValueError("Name either a player or a slot.")
        return self

    def headline(self, roster: Roster) -> str:
        holder = roster.name(self.player) if self.player else N_("Slot {number}", number=self.slot)
        return N_(
            "{name} has {count} token on the table",
            "{name} has {count} tokens on the table",
            name=holder,
            count=self.tokens,
        )


KINDS = (
    *(Scene, Narration, Say, Event, Creature, Dream),
    *(Clue, Solve, Fate, Death, Close),
    *(Challenge, Harder, Different, Detail),
    *(Endgame, Escape, Ending),
    *(Card, Bond, Room, Passage, Join, Leave, Dismiss, Set, Rule, Reflection),
    *WRITING_UP,
)
