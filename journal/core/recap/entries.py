"""The kinds of entry that write a game's story up. Every game has them, and none moves a board."""

from typing import Annotated, Self

from pydantic import model_validator

from journal.core import limits
from journal.core.arguments import Arg, PlayerId, Text, between
from journal.core.entries import Entry
from journal.core.roster import Roster

_Number = Annotated[int, between(1, limits.ENTRIES)]


class Summary(Entry):
    """The evening in short, in the table's own words. The last one stands."""

    kind = "summary"
    title = "The evening in short"
    asks = "What happened this evening?"
    doer = ""
    is_play = False


class Retelling(Entry):
    """A scene or a turn, told again in a paragraph that stands in the place of its fragments."""

    kind = "retell"
    title = "Retelling"
    asks = "What happened, in a paragraph?"
    doer = "teller"
    is_play = False

    teller: Annotated[PlayerId | None, Arg("Who tells it")] = None
    scene: Annotated[_Number | None, Arg("Scene", "scene")] = None
    turn: Annotated[_Number | None, Arg("Or turn", "turn")] = None
    picked: Annotated[bool, Arg("Print this one of several", "picked")] = False

    @model_validator(mode="after")
    def _tells_one_thing(self) -> Self:
        if self.scene and self.turn:
            raise ValueError("Name either a scene or a turn.")
        return self

    def headline(self, roster: Roster) -> str:
        return f"{roster.name(self.teller) if self.teller else 'The table'} retells it"


class Person(Entry):
    """Someone in the story whom nobody plays. The words say who they are."""

    kind = "person"
    title = "Someone in the story"
    asks = "Who are they?"
    doer = ""
    is_play = False
    names_person = "called"

    called: Annotated[Text, Arg("Name", symbol="NAME")] = ""

    @property
    def wants_words(self) -> bool:
        return False


WRITING_UP = (Person, Retelling, Summary)
