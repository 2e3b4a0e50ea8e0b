"""The kinds of entry that write a game's story up. Every game has them, and none moves a board."""

from typing import Annotated, Self

from pydantic import model_validator

from journal.core import limits
from journal.core.arguments import Arg, PlayerId, Text, between
from journal.core.entries import Entry, Question
from journal.core.messages import N_
from journal.core.roster import Roster

_Number = Annotated[int, between(1, limits.ENTRIES)]


class Account(Entry):
    """The table's own words about many entries. Recaps leave it out while it is `held`.

    It is held when words under it are erased or made private, since it may repeat them.
    """

    is_play = False

    held: Annotated[bool, Arg("Held back until it is looked at again", "held")] = False


class Summary(Account):
    """The evening in short, in the table's own words. The last one stands."""

    kind = "summary"
    title = N_("The evening in short")
    asks = "What happened this evening?"
    doer = ""


class Retelling(Account):
    """A scene or a turn, told again in a paragraph that stands in the place of its fragments."""

    kind = "retell"
    title = "Retelling"
    asks = "What happened, in a paragraph?"
    doer = "teller"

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
        who = roster.name(self.teller) if self.teller else N_("The table")
        return N_("{name} retells it", name=who)


class Person(Entry):
    """Someone in the story whom nobody plays. The words say who they are."""

    kind = "person"
    title = N_("Someone in the story")
    asks = "Who are they?"
    doer = ""
    is_play = False
    names_person = "called"
    topic = "person"

    called: Annotated[Text, Arg("Name", symbol="NAME")] = ""


WRITING_UP = (Person, Retelling, Summary, Question)
