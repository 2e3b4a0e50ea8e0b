"""The prompts for the ten minutes after a game, and what a player takes home.

Prompts are worked out from the log each time. An answer stores the question as it was asked.
"""

from dataclasses import dataclass, replace
from typing import Literal

from journal.recap.language import N_, Language

STEPS = (
    *(N_("Step out"), N_("Feelings"), N_("What happened"), N_("Thanks")),
    *(N_("To real life"), N_("One small plan"), N_("Keep and wish")),
)
STEP_OUT, FEELINGS, WHAT_HAPPENED, THANKS, REAL_LIFE, PLAN, KEEP = range(1, len(STEPS) + 1)


@dataclass(frozen=True, slots=True)
class Prompt:
    key: str
    """Its kind, then the number of a match or a player. Entry ids would not survive a log file."""
    step: int
    """Its place in STEPS, counted from 1."""
    text: str
    entry: int | None = None
    """The entry that it asks about."""
    player: int | None = None
    """Whom it asks, if not everyone."""
    choices: tuple[str, ...] = ()
    """Words from the log to choose among."""
    on_request: bool = False
    """Whether it is on the sheet only if someone puts it there: it is too raw, or out of place."""
    quote: str = ""
    """The words from the log that its text quotes."""

    def said_in(self, _: Language) -> "Prompt":
        """Translate one of the general prompts."""
        return replace(self, text=_(self.text))

    @property
    def kind(self) -> str:
        return self.key.rstrip("-0123456789")


@dataclass(frozen=True, slots=True)
class Picks:
    """How whoever leads has changed the sheet, by key."""

    added: frozenset[str] = frozenset()
    dropped: frozenset[str] = frozenset()

    def adding(self, key: str) -> "Picks":
        return Picks(self.added | {key}, self.dropped - {key})

    def dropping(self, key: str) -> "Picks":
        return Picks(self.added - {key}, self.dropped | {key})


@dataclass(frozen=True, slots=True)
class TakeHomeItem:
    heading: str
    text: str
    caption: str = ""
    question: str = ""
    """What the words are an answer to."""
    form: Literal["sentence", "question", "title"] = "sentence"
    """How the words are tidied."""


UNCHANGED = Picks()
PLANS = tuple(
    Prompt(key, PLAN, text, on_request=True)
    for key, text in {
        "plan": N_("If you like, make one small plan: “If …, then I will …”"),
        "kindness": N_("Plan one kind thing for yourself: “If …, then I will …”"),
    }.items()
)
"""On request, unless a game offers them as its own."""
BEFORE_PRINTING = Prompt(
    "printing", KEEP, N_("Is there anything that should stay out of the recap?")
)
"""Asked at the table. In the recap itself it would come too late."""
GENERAL = (
    Prompt("stretch", STEP_OUT, N_("Stretch, look around the room, and say your own name.")),
    Prompt("tomorrow", STEP_OUT, N_("Name one ordinary thing that you will do tomorrow.")),
    Prompt("now", FEELINGS, N_("How are you, right now? One word is enough.")),
    Prompt("need", FEELINGS, N_("Is there anything that you need before you go home?")),
    Prompt("moment", WHAT_HAPPENED, N_("Which moment would you tell a friend about first?")),
    Prompt("surprise", WHAT_HAPPENED, N_("Was there anything that surprised you?")),
    Prompt(
        "thanks", THANKS, N_("Go round the table. Thank someone for a moment that they gave you.")
    ),
    Prompt("easier", THANKS, N_("What did someone do that made it easier for you to join in?")),
    Prompt("stays", REAL_LIFE, N_("What stays with you, and what would you rather leave here?")),
    Prompt("familiar", REAL_LIFE, N_("Did anything feel familiar? Say only as much as you like.")),
    *PLANS,
    Prompt("wish", KEEP, N_("What do you wish for next time?")),
    BEFORE_PRINTING,
)
"""Fit for any game and any evening. The first of a step stands in when the log gives none."""
ALWAYS = ("need", "thanks", "changed", "printing")
"""The prompts that are on the sheet whenever they are offered, whatever else it holds."""
OWN = (
    N_("{name}, which moment of your own would you tell a friend about?"),
    N_("{name}, when did you feel most a part of it?"),
    N_("{name}, which of your choices are you still thinking about?"),
)
"""For a player of whom the log gives nothing to ask. The forms go round the table."""
