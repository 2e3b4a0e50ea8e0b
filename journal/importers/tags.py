"""Partylog's tags, such as `[N:Tollkeeper|weary]` and `[Clock:The tide 1/4]`."""

import re
from collections.abc import Iterator

from journal.core.text import fold
from journal.importers.blocks import Block, Draft, Fact, untold

_TAG = re.compile(r"\[(#?)([A-Z][A-Za-z]{0,15}|n|npc|l|pc|thread|clock):([^\[\]]{1,5000})\]")
_THREADS = ("thread", "goal", "quest")
_OPEN = ("open", "active")
_CLOSED = ("closed", "resolved", "done", "complete", "completed", "solved")
_DROPPED = ("abandoned", "failed", "dropped")
_LABELS = {"l": "Place", "e": "Event", "f": "Foe", "pc": "", "r": "Room", "inv": "Inventory"}
_NAMING = ("n", "npc", "l", "pc", "f", "faction")
_AWAITS_A_NOUN = re.compile(r"\b(?:the|an?|to|at|in|into|of|with|from|by|for|and|is) \Z", re.I)


def split_tags(text: str) -> tuple[str, list[Block]]:
    """The text as it is told, and what its tags record.

    A tag that is part of a sentence leaves its name there.
    """
    blocks: list[Block] = []
    bare = _TAG.sub("", text)
    words_end = len(_TAG.sub(lambda found: " " * len(found[0]), text).rstrip())
    told = fold(bare[:2000])

    def left(found: re.Match[str]) -> str:
        name, *details = (" ".join(part.split()) for part in found[3].split("|"))
        sort, before = found[2].lower(), text[max(0, found.start() - 20) : found.start()]
        is_reference, details = bool(found[1]), [detail for detail in details if detail]
        follows_a_sentence = before.rstrip(' \n*"”').endswith(tuple(".!?…]—–-"))
        is_part = sort in _NAMING or is_reference
        if found.end() < words_end:
            is_named = is_part and (is_reference or not follows_a_sentence)
        else:
            is_new = sort in ("n", "npc") and fold(name) not in told
            is_due = is_reference or is_new or _AWAITS_A_NOUN.search(before)
            is_named = is_part and bool(words_end and is_due) and not follows_a_sentence
        if details or not (is_reference and is_named):
            blocks.extend(_recorded(found[2], name, details))
        return name if is_named else ""

    rest = _TAG.sub(left, text)
    if blocks:  # close the gaps that the tags left
        rest = re.sub(r"(?<=\S) +(?=[ .,;])", "", rest).rstrip("—– ")
    return rest.strip(), blocks


def _recorded(label: str, name: str, details: list[str]) -> Iterator[Block]:
    sort = label.lower()
    if sort in ("n", "npc"):
        yield Draft("person", _readable(details), {"called": name})
    elif sort in _THREADS:
        closed = any(_state(detail) in (*_CLOSED, *_DROPPED) for detail in details)
        words = [detail for detail in details if fold(detail) not in (*_OPEN, *_CLOSED)]
        yield Draft("thread", _readable(words), {"question": name, "closed": closed})
    elif sort == "ooc":
        yield untold(f"{label}: {_readable([name, *details])}")
    else:
        player = next((d.partition(":")[2] for d in details if fold(d).startswith("player:")), "")
        if sort == "pc" and player.strip():
            yield Fact("players", [f"{player} ({name})"])
        about = f"{name} ({_readable(details)})" if details else _readable([name])
        yield Draft("margin", ": ".join(filter(None, (_LABELS.get(sort, label), about))))


def _state(detail: str) -> str:
    """The first word, or in `open->closed` the first after the arrow."""
    return re.split(r"\W", fold(re.split(r"->|→", detail)[-1]))[0]


def _readable(details: list[str]) -> str:
    text = ", ".join(detail.removeprefix("+") for detail in details)
    return re.sub(r" ?(?:->|→) ?", " → ", text)
