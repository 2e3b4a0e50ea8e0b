"""The prompts for the ten minutes after a game, and what a player takes home.

They are worked out from the log each time and never stored, since they quote words that may be
erased. What is stored names a prompt by its key.
"""

from dataclasses import dataclass

STEPS = (
    *("Step out", "Feelings", "What happened", "Thanks"),
    *("To real life", "One small plan", "Keep and wish"),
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


UNCHANGED = Picks()
PLANS = tuple(
    Prompt(key, PLAN, f"{opening}: “If …, then I will …”", on_request=True)
    for key, opening in (
        ("plan", "If you like, make one small plan"),
        ("kindness", "Plan one kind thing for yourself"),
    )
)
"""On request, unless a game offers them as its own."""
BEFORE_PRINTING = Prompt("printing", KEEP, "Is there anything that should stay out of the recap?")
"""Asked at the table. In the recap itself it would come too late."""
GENERAL = (
    Prompt("stretch", STEP_OUT, "Stretch, look around the room, and say your own name."),
    Prompt("tomorrow", STEP_OUT, "Name one ordinary thing that you will do tomorrow."),
    Prompt("now", FEELINGS, "How are you, right now? One word is enough."),
    Prompt("need", FEELINGS, "Is there anything that you need before you go home?"),
    Prompt("moment", WHAT_HAPPENED, "Which moment would you tell a friend about first?"),
    Prompt("surprise", WHAT_HAPPENED, "Was there anything that surprised you?"),
    Prompt("thanks", THANKS, "Go round the table. Thank someone for a moment that they gave you."),
    Prompt("easier", THANKS, "What did someone do that made it easier for you to join in?"),
    Prompt("stays", REAL_LIFE, "What stays with you, and what would you rather leave here?"),
    Prompt("familiar", REAL_LIFE, "Did anything feel familiar? Say only as much as you like."),
    *PLANS,
    Prompt("wish", KEEP, "What do you wish for next time?"),
    BEFORE_PRINTING,
)
"""Fit for any game and any evening. The first of a step stands in when the log gives none."""
ALWAYS = ("need", "thanks", "printing")
"""The general prompts that are on every sheet, whatever else it holds."""
OWN = (
    "{name}, which moment of your own would you tell a friend about?",
    "{name}, when did you feel most a part of it?",
    "{name}, which of your choices are you still thinking about?",
)
"""For a player of whom the log gives nothing to ask. The forms go round the table."""
