"""The kinds of entry aboard the ship."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from journal.core import entries, settings
from journal.core.accounts import WRITING_UP
from journal.core.arguments import Amount, Arg, PlayerId, PlayerIds, RoomId, Text, between
from journal.core.entries import Entry, Join, Narration, Reflection
from journal.core.roster import Roster
from journal.core.text import counted, listed

SLOTS = 5
TOKENS = settings.switch("tokens", "Count tokens")

Answer = Literal["yes", "yes-and", "yes-but", "perhaps", "no-but", "no", "no-and"]
Slot = Annotated[int, between(1, SLOTS), Arg("Slot", "slot")]
Answered = Annotated[Answer | None, Arg("Answer", "answer")]
Closing = Annotated[RoomId | None, Arg("Room that closes", "close")]


def _answered(answer: Answer | None) -> str:
    return f": {answer.replace('-', ', ')}" if answer else ""


class Rule(settings.Rule):
    """A setting, from this line on."""

    settings = (TOKENS, settings.switch("map", "Keep the map"))


class Card(Entry):
    """A card that a player drafted."""

    kind = "card"
    title = "Card"
    asks = "What does the card say?"
    doer = "player"

    player: Annotated[PlayerId, Arg("Whose card")]
    type: Annotated[Literal["role", "fate", "mystery", "authority"], Arg("Kind of card")]

    def headline(self, roster: Roster) -> str:
        return f"{roster.name(self.player)}’s {self.type.capitalize()}"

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
        return f"{roster.name(self.player)}’s bond with {roster.name(self.other)}"


class Room(Entry):
    """Places a room, or states how many passages it has."""

    kind = "room"
    title = "Room"

    room: Annotated[RoomId, Arg("Room")]
    origin: Annotated[RoomId | None, Arg("Reached from", "from")] = None
    passages: Annotated[Annotated[int, between(0, 99)] | None, Arg("Passages", "passages")] = None

    def headline(self, roster: Roster) -> str:
        origin = f", from {roster.rooms[self.origin]}" if self.origin else ""
        passages = "" if self.passages is None else f", {counted(self.passages, 'passage')}"
        return f"{roster.rooms[self.room]}{origin}{passages}"

    def prepares(self, following: Entry) -> bool:
        return isinstance(following, Scene) and following.room == self.room


class Passage(Entry):
    """Joins two rooms."""

    kind = "passage"
    title = "Passage"

    room: Annotated[RoomId, Arg("From")]
    other: Annotated[RoomId, Arg("To", "to")]

    def headline(self, roster: Roster) -> str:
        return f"A passage joins {roster.rooms[self.room]} and {roster.rooms[self.other]}"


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
        framed = f"{roster.name(self.framer)} frames a scene" if self.framer else "A new scene"
        return f"{framed} in {roster.rooms[self.room]}" if self.room else framed


class Say(Entry):
    """A character speaks, or with `as` someone who is not in the crew."""

    kind = "say"
    title = "Speech"
    asks = "What was said?"
    doer = "player"
    names_person = "speaker"

    player: Annotated[PlayerId | None, Arg("Who speaks")] = None
    speaker: Annotated[Text, Arg("Speaking as someone else", "as")] = ""

    def headline(self, roster: Roster) -> str:
        return f"{roster.name(self.player) if self.player else 'Someone'} speaks"


class Event(Entry):
    """Something happens aboard."""

    kind = "event"
    title = "Event"
    asks = "What happened?"
    doer = ""


class Creature(Entry):
    """A trace of the Creature, which is itself never described."""

    kind = "creature"
    title = "Trace of the Creature"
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
        return f"{roster.name(self.player)} dreams"


class Clue(Entry):
    """A clue to one or more Mysteries: the giver, then their owners."""

    kind = "clue"
    title = "Clue"
    asks = "What is the clue?"
    doer = "giver"

    giver: Annotated[PlayerId, Arg("Who gives it")]
    owners: Annotated[PlayerIds, Field(min_length=1), Arg("Whose Mystery", "for")]

    def headline(self, roster: Roster) -> str:
        return f"{roster.name(self.giver)} gives a clue for {listed(map(roster.name, self.owners))}"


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
        return f"{roster.name(self.solver)} solves {roster.name(self.owner)}’s Mystery"


class Fate(Entry):
    """A character's Fate is fulfilled."""

    kind = "fate"
    title = "Fate"
    asks = "How did it come true?"
    doer = "player"

    player: Annotated[PlayerId, Arg("Whose Fate")]
    close: Closing = None

    def headline(self, roster: Roster) -> str:
        return f"{roster.name(self.player)}’s Fate is fulfilled"


class Death(Entry):
    """A character dies."""

    kind = "death"
    title = "Death"
    asks = "How did it happen?"
    doer = "player"

    player: Annotated[PlayerId, Arg("Whose character")]
    close: Closing = None

    def headline(self, roster: Roster) -> str:
        return f"{roster.name(self.player)}’s character dies"


class Close(Entry):
    """Closes a room, which settles the oldest closing that is owed."""

    kind = "close"
    title = "Closing"

    room: Annotated[RoomId, Arg("Room that closes")]

    def headline(self, roster: Roster) -> str:
        return f"{roster.rooms[self.room]} is closed"


class Phrase(Entry):
    """A ritual phrase, said by one player about another's narration."""

    doer = "invoker"

    invoker: Annotated[PlayerId, Arg("Who asks")]
    narrator: Annotated[PlayerId, Arg("Who narrates", "to")]

    def headline(self, roster: Roster) -> str:
        return f"{roster.name(self.invoker)} to {roster.name(self.narrator)}: “{self.title}”"


class Detail(Phrase):
    """“More detail”: the invoker, then the narrator."""

    kind = "detail"
    title = "More detail"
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
        return super().headline(roster) + (", refused" if self.refused else "")


class Harder(Revision):
    """“Harder”: the invoker, then the narrator, who revises unless `refused`."""

    kind = "harder"
    title = "Harder"


class Different(Revision):
    """“Try it a different way”: the invoker, then the narrator, who revises unless `refused`."""

    kind = "different"
    title = "Try it a different way"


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
        who = f"{roster.name(self.invoker)} challenges {roster.name(self.actor)}"
        return who + _answered(self.answer)


class Endgame(Entry):
    """The table declares the endgame."""

    kind = "endgame"
    title = "Endgame"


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
        return self.question.format(roster.name(self.player)) + _answered(self.answer)


class Escape(Epilogue):
    """Does the character get out alive? An answer that starts with `no` kills, unless `alive`."""

    kind = "escape"
    title = "Escape"
    asks = "What becomes of them?"
    question = "{} tries to escape"
    wonders = "Does {} escape alive?"

    fate: Annotated[Literal["alive", "dead"] | None, Arg("The table says")] = None

    @property
    def kills(self) -> bool:
        return self.fate == "dead" if self.fate else (self.answer or "").startswith("no")


class Ending(Epilogue):
    """Is the ending a happy one?"""

    kind = "ending"
    title = "Ending"
    asks = "How does their story end?"
    question = "{} asks for a happy ending"
    wonders = "Does {} have a happy ending?"


class Leave(Entry):
    """A player leaves early, and drops out of the framing order and the end check."""

    kind = "leave"
    title = "Leaving early"
    doer = "player"

    player: Annotated[PlayerId, Arg("Who leaves")]

    def headline(self, roster: Roster) -> str:
        return f"{roster.name(self.player)} leaves the table"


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
        if self.player:
            return f"{roster.name(self.player)}’s {self.owed} is skipped"
        return "A passage is still unexplored"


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
        holder = roster.name(self.player) if self.player else f"Slot {self.slot}"
        return f"{holder} has {counted(self.tokens, 'token')} on the table"


KINDS = (
    *(Scene, Narration, Say, Event, Creature, Dream),
    *(Clue, Solve, Fate, Death, Close),
    *(Challenge, Harder, Different, Detail),
    *(Endgame, Escape, Ending),
    *(Card, Bond, Room, Passage, Join, Leave, Dismiss, Set, Rule, Reflection),
    *WRITING_UP,
)
