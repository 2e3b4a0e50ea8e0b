"""Numbers and readings that a table can change, and the entry that changes them."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Self

from pydantic import model_validator

from journal.core.arguments import Arg, Name
from journal.core.entries import Entry
from journal.core.messages import N_, Message
from journal.core.roster import Roster
from journal.core.text import did_you_mean, listed, shorten

UNSET = "unset"
_SWITCHED = (N_("on"), N_("off"), N_("unset"))
_VALUES = (*_SWITCHED, N_("once"), N_("each-four"), N_("every-turn"), N_("sum"), N_("highest"))


@dataclass(frozen=True)
class Setting:
    """One of a few choices, a number, or else free words.

    A default is part of the notation: a log without a `/rule` line relies on it for good.
    """

    name: str
    label: str
    default: str = UNSET
    choices: tuple[str, ...] = ()
    numeric: bool = False

    def check(self, value: str) -> None:
        if self.choices and value not in self.choices:
            raise ValueError(f"{self.name} can be {listed(self.choices, 'or')}.")
        is_number = value.isascii() and value.isdigit() and 0 < int(value) < 10_000
        if self.numeric and value != UNSET and not is_number:
            raise ValueError(f"{self.name} is a number from 1 to 9999, or {UNSET}.")


def switch(name: str, label: str) -> Setting:
    """A part of the bookkeeping that the screens can leave out."""
    return Setting(name, label, "on", ("on", "off"))


class Rule(Entry):
    """A setting, from this line on. Each game's subclass lists its own."""

    kind = "rule"
    title = "Setting"
    settings: ClassVar[tuple[Setting, ...]] = ()

    name: Annotated[Name, Arg("Setting", symbol="NAME")]
    value: Annotated[Name, Arg("Value", symbol="VALUE")]

    @model_validator(mode="after")
    def _is_known(self) -> Self:
        known = {setting.name: setting for setting in self.settings}
        if self.name not in known:
            fix = did_you_mean(self.name, known) or f" There are {listed(known)}."
            raise ValueError(f"There is no setting “{shorten(self.name)}”.{fix}")
        known[self.name].check(self.value)
        return self

    @classmethod
    def defaults(cls) -> dict[str, str]:
        return {setting.name: setting.default for setting in cls.settings}

    def setting(self) -> str:
        return self.name

    def headline(self, roster: Roster) -> str:
        label = next(setting.label for setting in self.settings if setting.name == self.name)
        value = Message(self.value) if self.value in _VALUES else self.value
        return Message("{label}: {value}", label=label, value=value)
