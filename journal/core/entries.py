"""What an entry is, and the kinds that every game has."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from journal.core import limits
from journal.core.arguments import Arg, Name, PlayerId, Shape, Text, arguments, between
from journal.core.errors import InputError
from journal.core.messages import N_
from journal.core.photos import Photo
from journal.core.roster import Roster

Owner = int
"""Whose private words these are: a player's id, or one of these two."""
HOST_OWNER: Owner = 0
SECRETARY_OWNER: Owner = -1
"""A secretary who does not play."""


class Entry(BaseModel):
    """One thing that happened at the table. A subclass declares a kind; its docstring is the help.

    An entry is a value. Its id, position and revision belong to the `Record` that holds it.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    kind: ClassVar[str]
    title: ClassVar[str]
    asks: ClassVar[str] = ""
    """What the box for its words asks. Empty for bookkeeping, which needs none."""
    doer: ClassVar[str | None] = None
    """The field naming the player whose own entry this is; "" if it can be anyone's."""
    confides: ClassVar[str] = ""
    """The text field whose privacy also covers the entry's effects."""
    has_rows: ClassVar[bool] = False
    """Whether each line of its words is an item or a row."""
    is_play: ClassVar[bool] = True
    """Whether it is part of the game itself, and not written about it."""
    names_person: ClassVar[str] = ""
    """The text field that names someone in the story whom nobody plays."""
    names_subject: ClassVar[str] = ""
    """Another text field that says what the entry is about, to be shown with its headline."""
    topic: ClassVar[str] = ""
    """The kind of entry that opens what its name stands for, if that is a thread or a person."""

    text: Annotated[Text, Arg("Words", "text")] = ""
    private: dict[str, Annotated[Owner, Field(ge=SECRETARY_OWNER)]] = Field(default_factory=dict)
    """The owner of each text field that is private."""
    omitted: bool = False
    """Whether recaps leave it out. What it did to the boards stays."""
    after_retelling: bool = False
    """Whether it came into a scene that was retold, and so is told after the retelling."""
    photos: Annotated[tuple[Photo, ...], Field(max_length=limits.PHOTOS, fail_fast=True)] = ()
    refers_to: Annotated[int, Field(ge=1)] | None = None
    """The id of the entry that opens its thread or introduces its person: see `core.topics`."""
    carried: bool = False
    """Whether it was taken over from an earlier evening."""

    @field_validator("private")
    @classmethod
    def _only_words_are_private(cls, private: dict[str, Owner]) -> dict[str, Owner]:
        if not private.keys() <= set(text_fields(cls)):
            raise ValueError("Only an entry's words can be private.")
        return private

    @classmethod
    def checked(cls, values: Mapping[str, Any]) -> Self:
        """An entry from untrusted values, or an error that names the field at fault."""
        for name in text_fields(cls):
            if isinstance(words := values.get(name), str):
                limits.check(len(words), limits.TEXT, "characters in an entry's words")
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            raise _explained(cls, error) from None

    @property
    def name_field(self) -> str:
        """The text field that says whom or what it is about, if it has one."""
        return self.names_person or self.names_subject

    @property
    def wants_words(self) -> bool:
        """Whether the story has a gap while this entry has no words."""
        return bool(self.asks)

    def headline(self, roster: Roster) -> str:
        """What happened, in a few words and without the entry's own."""
        return self.title

    def private_by_default(self, secret_owner: Owner) -> dict[str, Owner]:
        """The words that are private unless their writer says otherwise."""
        return {}

    def remembered(self) -> dict[str, str]:
        """The text fields that are read off a printed card, each with what sort of card it is.

        Their words are offered again for that sort in later games.
        """
        return {}

    def describes(self) -> str:
        """What its words are the words of, if a later entry of the same part can replace them."""
        return ""

    def prepares(self, following: "Entry") -> bool:
        """Whether it only puts the room of the next entry on the map, and so is mended with it."""
        return False

    def setting(self) -> str:
        """What it sets about the table's own copy of the game. The next session starts with it."""
        return ""

    def next_secret_owner(self, secret_owner: Owner) -> Owner:
        """Who owns the game's own secrets from this entry on."""
        return secret_owner

    def words(self) -> dict[str, str]:
        """The text fields that hold any."""
        return {name: text for name in text_fields(type(self)) if (text := getattr(self, name))}

    def has_private_words(self) -> bool:
        return bool(self.private.keys() & self.words().keys())

    def without(self, fields: Iterable[str]) -> Self:
        return self.model_copy(update=dict.fromkeys(fields, ""))

    def wordless(self) -> Self:
        """Without its photos too, which can show the same words."""
        return self.without(text_fields(type(self))).with_photos(())

    def with_photos(self, photos: Iterable[Photo]) -> Self:
        return self.model_copy(update={"photos": tuple(photos)})

    def players(self) -> Iterator[int]:
        return self._ids(Shape.PLAYER, Shape.PLAYERS)

    def rooms(self) -> Iterator[int]:
        return self._ids(Shape.ROOM)

    def check_against(self, roster: Roster) -> None:
        """Refuse an id that the roster does not hold, so that replay never meets one."""
        marks = (*self.private.values(), *(photo.owner for photo in self.photos))
        owners = (owner for owner in marks if owner not in (HOST_OWNER, SECRETARY_OWNER, None))
        if not {*self.players(), *owners} <= {*roster.players, *roster.removed}:
            raise InputError(f"{self.title} names a player who is not in this session.")
        if not set(self.rooms()) <= roster.rooms.keys():
            raise InputError(f"{self.title} names a room that is not in this session.")

    def _ids(self, *shapes: Shape) -> Iterator[int]:
        for argument in arguments(type(self)):
            if argument.shape in shapes:
                value = getattr(self, argument.name)
                values = value if isinstance(value, tuple) else (value,)
                yield from (each for each in values if isinstance(each, int))


@cache
def text_fields(kind: type[Entry]) -> tuple[str, ...]:
    return tuple(argument.name for argument in arguments(kind) if argument.shape is Shape.TEXT)


def secret_owner_after(entries: Iterable[Entry]) -> Owner:
    secret_owner = HOST_OWNER
    for entry in entries:
        secret_owner = entry.next_secret_owner(secret_owner)
    return secret_owner


def _explained(kind: type[Entry], error: ValidationError) -> InputError:
    problem = error.errors(include_input=False)[0]
    name = str(problem["loc"][0]) if problem["loc"] else ""
    argument = next((each for each in arguments(kind) if each.name == name), None)
    if problem["type"] == "value_error":
        return InputError(problem["msg"].removeprefix("Value error, "), name)
    if argument is None:
        return InputError(f"{kind.title} has a faulty field {name[:40]!r}: {problem['msg']}.")
    if problem["type"] in ("missing", "too_short"):
        cause = "is missing"
    elif argument.shape is Shape.CHOICE:
        cause = f"must be one of {', '.join(argument.choices)}"
    elif bounds := argument.bounds:
        cause = f"must be a whole number from {bounds.low} to {bounds.high}"
    else:
        cause = f"is faulty: {problem['msg'].lower()}"
    return InputError(f"“{argument.label}” {cause}.", name)


class Narration(Entry):
    """Anything told at the table. A line that is not an entry is narration by itself."""

    kind = "narrate"
    title = N_("Narration")
    asks = "What was told?"
    doer = ""


SCENE_NUMBER = re.compile(r"(scene ([\w.-]*\d\w*))(?:\s*[:.–—-]\s*|\s+|$)", re.IGNORECASE)
"""How an author numbers a scene's title. Its groups are `Scene 3b` and `3b`."""


class Scene(Entry):
    """A heading in the story."""

    kind = "scene"
    title = N_("Scene")
    asks = "How does the scene open?"
    names_subject = "heading"

    heading: Annotated[Text, Arg("The scene’s title", "title")] = ""


class Join(Entry):
    """A player who has a seat takes part from here on. Nothing before this counts them."""

    kind = "join"
    title = "Joining late"
    doer = "player"

    player: Annotated[PlayerId, Arg("Who joins")]

    def headline(self, roster: Roster) -> str:
        return N_("{name} joins the table", name=roster.name(self.player))


class Reflection(Entry):
    """An answer in the reflection, by a player or the group. Private unless `shared`."""

    kind = "reflect"
    title = "Reflection"
    asks = "What would you like to keep in writing?"
    doer = "author"
    is_play = False

    author: Annotated[PlayerId | None, Arg("Who answers")] = None
    step: Annotated[int, between(1, 7), Arg("Step", "step")] = 3
    prompt: Annotated[Name | None, Arg("Prompt", "prompt", symbol="KEY")] = None
    remind: Annotated[bool, Arg("Bring this up at their next session", "remind")] = False
    question: Annotated[Text, Arg("The question as it was asked", "question")] = ""
    quote: Annotated[Text, Arg("The words that the question quoted", "quote")] = ""

    def headline(self, roster: Roster) -> str:
        who = roster.name(self.author) if self.author else N_("The group")
        return N_("{name} reflects", name=who)

    def private_by_default(self, secret_owner: Owner) -> dict[str, Owner]:
        return {"text": self.author or HOST_OWNER}


class Question(Entry):
    """A prompt for the reflection that the table wrote itself."""

    kind = "ask"
    title = N_("The table’s own prompt")
    asks = "What would you like to ask?"
    doer = ""
    is_play = False

    step: Annotated[int, between(1, 7), Arg("Step", "step")] = 3
