"""The kinds of entry in any story game."""

from typing import Annotated

from journal.core.accounts import WRITING_UP
from journal.core.arguments import Arg, PlayerId, Text
from journal.core.entries import Entry, Join, Narration, Reflection, Scene
from journal.core.messages import N_
from journal.core.roster import Roster


class ByCharacter(Entry):
    """An entry of a player's character or, with `as`, of someone else in the story."""

    doer = "player"
    topic = "person"

    player: Annotated[PlayerId | None, Arg("Who")] = None
    speaker: Annotated[Text, Arg("Or someone else", "as")] = ""

    def who(self, roster: Roster) -> str:
        return roster.name(self.player) if self.player else N_("Someone")


class Say(ByCharacter):
    """A character speaks, or with `as` someone whom nobody plays."""

    kind = "say"
    title = "Speech"
    asks = "What was said?"
    names_person = "speaker"

    def headline(self, roster: Roster) -> str:
        return N_("{name} speaks", name=self.who(roster))


class Action(ByCharacter):
    """A character does something, or with `as` anyone else does."""

    kind = "action"
    title = "Action"
    asks = "What do they do?"
    names_subject = "speaker"

    def headline(self, roster: Roster) -> str:
        return N_("{name} acts", name=self.who(roster))


class Event(Entry):
    """Something happens that no character chose."""

    kind = "event"
    title = N_("Event")
    asks = "What happened?"
    doer = ""


class Thread(Entry):
    """An open question, a step towards its answer or, with `closed`, the answer."""

    kind = "thread"
    title = "Thread"
    asks = "What came to light?"
    doer = ""
    names_subject = "question"
    topic = "thread"

    question: Annotated[Text, Arg("The question", symbol="NAME")] = ""
    closed: Annotated[bool, Arg("This is its answer", "closed")] = False

    @property
    def wants_words(self) -> bool:
        """The tap that opens a thread has no question yet, and needs nothing besides one."""
        return bool(self.question or self.refers_to)

    def headline(self, roster: Roster) -> str:
        if self.closed:
            return N_("A thread closes")
        return N_("Still open") if self.carried else N_("Thread")


class Margin(Entry):
    """A roll, an oracle's answer, a clock: whatever belongs beside the story and not in it."""

    kind = "margin"
    title = N_("Roll or tally")
    asks = "What goes into the margin?"
    doer = ""


class Aside(Entry):
    """Words from outside the story, which only the full record prints."""

    kind = "aside"
    title = N_("Out of character")
    asks = "What is noted for the record?"
    doer = ""


class Playing(Entry):
    """The name of the game that is played. The last one stands."""

    kind = "playing"
    title = N_("The game’s name")
    asks = "Which game is it?"
    is_play = False


class Part(Entry):
    """The name of what the next scenes belong to, such as one session of several."""

    kind = "part"
    title = N_("Part")
    asks = "What is this part called?"
    is_play = False


class List(Entry):
    """A list. Each line is an item, and an indented one belongs to the item above it."""

    kind = "list"
    title = N_("List")
    asks = "What is on the list?"
    has_rows = True
    doer = ""


class Quotation(Entry):
    """Words that are set apart, such as a letter. With a title they stand in a box."""

    kind = "quote"
    title = N_("Quotation")
    asks = "What does it say?"
    doer = ""

    heading: Annotated[Text, Arg("Its title", "title")] = ""


class Table(Entry):
    """A table. Each line is a row with | between its cells, and the first is the head."""

    kind = "table"
    title = N_("Table")
    asks = "What are its rows?"
    has_rows = True
    doer = ""


KINDS = (
    *(Scene, Narration, Say, Action, Event, Thread, Margin, Aside),
    *(List, Quotation, Table, Part, Playing, Join, Reflection),
    *WRITING_UP,
)
