"""What an answer card means for the story, in plain words."""

from journal.games.among_shadows.entries import Answer, Ending, Escape
from journal.recap.folding import Fact

_BESIDES: dict[Answer | None, str] = {
    "yes-and": ", and more comes of it",
    "yes-but": ", but at a cost",
    "no-but": ", but not all is lost",
    "no-and": ", and things get worse",
}
_ENDINGS: dict[Answer | None, str] = {
    "yes-and": "ends very well",
    "yes": "ends well",
    "yes-but": "ends well, but at a cost",
    "perhaps": "may yet end well",
    "no-but": "ends badly, but not all is lost",
    "no": "ends badly",
    "no-and": "ends very badly",
    None: "comes to its end",
}


def reply(answer: Answer) -> str:
    """To a question that was asked: "Yes, but at a cost."."""
    return f"{_side(answer).capitalize()}{_BESIDES.get(answer, '')}."


def attempt(who: str, answer: Answer | None, *, is_told: bool = False) -> Fact:
    """If the players' own words tell what was tried, only how it went is left to say."""
    task = "" if is_told else " at something difficult"
    what = {
        "yes": f"succeeds{task}",
        "no": f"fails{task}",
        "perhaps": "tries something difficult, and it could go either way",
        "": "tries something difficult",
    }[_side(answer)]
    return Fact(who, what + _BESIDES.get(answer, ""))


def escape(who: str, entry: Escape) -> Fact:
    """Where the table overruled the card, the rest of the card's answer is not told."""
    agrees = entry.kills == (_side(entry.answer) == "no")
    besides = _BESIDES.get(entry.answer, "") if agrees else ""
    return Fact(who, ("does not get out alive" if entry.kills else "gets out alive") + besides)


def ending(who: str, answer: Answer | None) -> Fact:
    return Fact(f"{who}’s story", _ENDINGS[answer])


def epilogue(who: str, entry: Escape | Ending) -> Fact:
    return escape(who, entry) if isinstance(entry, Escape) else ending(who, entry.answer)


def _side(answer: Answer | None) -> str:
    return (answer or "").partition("-")[0]
