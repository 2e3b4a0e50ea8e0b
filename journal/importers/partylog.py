"""Partylog and Lonelog, two notations for session logs that share their symbols.

The specification is in the repository zeruhur/lonelog.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise

from journal.core.text import fold
from journal.importers.blocks import Block, Draft, Fact, Fence, Heading, Paragraph, untold
from journal.importers.headers import header_facts
from journal.importers.markup import unmarked

_LANGUAGES = ("lonelog", "partylog")
_WHO = r"\(([^()]{1,100})\)"
_SCENE = re.compile(r"(?:(T\d{1,3})-)?S(\d{1,4}(?:[a-z]|\.\d{1,3})?)(?:[:.]?\s+(.*)|$)", re.DOTALL)
_RULED = re.compile(r"(?:===+|---+) ?([^\s=-].{0,500}?) ?(?:===+|---+)")
_ACTION = re.compile(rf"@\s?{_WHO}:?\s*|@\s+")
_SPEECH = re.compile(rf"\**(PC|NPC|N)\s?(?:{_WHO})?\**:\**\s*")
_ROLL = re.compile(rf"(?:d(?:{_WHO})?|tbl|gen):\s*|(?:->|→)\s*", re.IGNORECASE)
_TOLD = re.compile(r"(=>|⇒|!|\?)\s*")
_OUT_OF_CHARACTER = re.compile(r"\([^\W\d_][\w ]{1,20}:|\[OOC:", re.IGNORECASE)
_ASIDE = re.compile(
    r"\((?:note|reflection|rule|house rule|post|safety|hook|ooc|reminder|question):"
    r"(?:[^()]|\([^()]{0,500}\)){0,2000}+\)",
    re.IGNORECASE,
)
_ROUND = re.compile(r"\[/?[A-Z][A-Z ]{2,30}\]$|Rd?\d{1,3}$|Initiative:|\[Advance\]")
_TAG_START = re.compile(r"\[#?[A-Za-z]{1,16}:")
_EXCERPT = re.compile(r"\\?---\\?")
_STARTS = (_SCENE, _RULED, _ACTION, _SPEECH, _ROLL, _TOLD, _OUT_OF_CHARACTER, _ROUND, _TAG_START)
_NEXT_SYMBOL = re.compile(rf"\s(?==>|⇒|d(?:\([^()]{{1,100}}\))?:|@{_WHO}[^@]{{0,200}}?\sd:)")
_SURE_SIGN = re.compile(
    rf"^\s*(?:@{_WHO}|@ \w|=> |(?:d(?:{_WHO})?|tbl|gen):.*(?:->|→)|(?:PC|N) ?{_WHO}:)"
    r"|\[#?(?:N|L|E|PC|Thread|Clock|Track|Timer):[^\]]"
)
_TITLES = ("campaign log:", "campaign:")
# A tag is like `[N:Tollkeeper|weary]` or `[Clock:The tide 1/4]`.
_TAG = re.compile(r"\[(#?)([A-Z][A-Za-z]{0,15}|n|npc|l|pc|thread|clock):([^\[\]]{1,5000})\]")
_THREADS = ("thread", "goal", "quest")
_OPEN = ("open", "active")
_CLOSED = ("closed", "resolved", "done", "complete", "completed", "solved")
_DROPPED = ("abandoned", "failed", "dropped")
_LABELS = {"l": "Place", "e": "Event", "f": "Foe", "pc": "", "r": "Room", "inv": "Inventory"}
_NAMING = ("n", "npc", "l", "pc", "f", "faction")
_AWAITS_A_NOUN = re.compile(r"\b(?:the|an?|to|at|in|into|of|with|from|by|for|and|is) \Z", re.I)


def is_partylog(blocks: Iterable[Block]) -> bool:
    """Two lines of the notation are needed, since prose can hold one by chance."""
    signs = 0
    for block in blocks:
        if _is_labelled(block):
            return True
        signs += _is_scene(block)
        signs += sum(len(_SURE_SIGN.findall(line[:2000])) for line in _lines(block))
    return signs > 1


def read_partylog(blocks: Iterable[Block]) -> Iterator[Block]:
    """The blocks, with all of the notation in them turned into headings, facts and entries."""
    for block in blocks:
        lines = _lines(block)
        if isinstance(block, Heading):
            yield from _heading(block.text, block.level)
        elif isinstance(block, Draft) and block.is_told:
            yield from _told(block)
        elif isinstance(block, Paragraph) or _is_labelled(block) or any(map(_starts, lines)):
            yield from _passage(lines)
        else:
            yield block


def _is_labelled(block: Block) -> bool:
    return isinstance(block, Fence) and block.language.lower() in _LANGUAGES


def _is_scene(block: Block) -> bool:
    return isinstance(block, Heading) and bool(_SCENE.fullmatch(block.text))


def _lines(block: Block) -> list[str]:
    if isinstance(block, Fence) and block.language.lower() in ("", "text", "txt", *_LANGUAGES):
        return block.text.split("\n")
    return block.lines if isinstance(block, Paragraph) else []


def _starts(line: str) -> bool:
    line = line.strip()
    return any(start.match(line) for start in _STARTS) or bool(_EXCERPT.fullmatch(line))


def _passage(lines: list[str]) -> Iterator[Block]:
    """What lies between the two marks of an excerpt is quoted, whatever its lines start with."""
    is_quoted, run = False, list[str]()
    for line in [*lines, None]:
        if line is not None and not _EXCERPT.fullmatch(line.strip()):
            run.append(line)
            continue
        if is_quoted:
            yield Draft("quote", Paragraph([each.strip() for each in run]).text)
        else:
            yield from (block for group in _statements(run) for block in _statement(group))
        is_quoted, run = not is_quoted and not (line or "").rstrip().endswith("\\"), []


def _statements(lines: list[str]) -> Iterator[list[str]]:
    """Each line that starts with a symbol, with the lines that it runs on into."""
    group: list[str] = []
    is_prose, unclosed, quotes = False, 0, 0
    for raw in lines:
        line = raw.strip()
        is_new = _starts(line) or bool(header_facts(line))
        runs_on = unclosed > 0 or quotes % 2 or raw[:1].isspace() or line[:1].islower()
        if group and (is_new or not (is_prose or (line and runs_on))):
            yield group
            group = []
        if not group:
            is_prose, unclosed, quotes = not is_new, 0, 0
        if line or group:
            group.append(line)
        unclosed += sum(map(line.count, "([")) - sum(map(line.count, ")]"))
        quotes += sum(map(line.count, '"“”'))
    if group:
        yield group


def _statement(lines: list[str]) -> Iterator[Block]:
    line = " ".join(filter(None, lines))
    if facts := header_facts(line):
        yield from facts
    elif not _starts(lines[0]):
        yield from _told(Draft("narrate", Paragraph(lines).text))
    elif ruled := _RULED.fullmatch(line):
        yield from _heading(ruled[1], 2)
    elif _OUT_OF_CHARACTER.match(line) and line.endswith(")"):
        yield untold(line[1:-1])
    else:
        cuts = [0, *(found.end() for found in _NEXT_SYMBOL.finditer(line)), len(line)]
        for start, end in pairwise(cuts):
            yield from _step(line[start:end].strip())


def _step(line: str) -> Iterator[Block]:
    """One symbol, and its words."""
    if scene := _SCENE.fullmatch(line):
        is_shorthand = bool(scene[3]) and bool(_ACTION.match(scene[3]) or _TOLD.match(scene[3]))
        yield from _heading(line[: scene.start(3)].strip() if is_shorthand else line, 3)
        yield from _step(scene[3]) if is_shorthand else ()
    elif found := _ACTION.match(line):
        text, *answers = re.split(r"\s(?:->|→)\s", line[found.end() :], maxsplit=1)
        yield from _told(Draft("action", text, who=found[1] or ""))
        yield from _margins(answers)
    elif found := _SPEECH.match(line):
        text, is_played = _unquoted(line[found.end() :]), found[1] == "PC"
        speaker = {} if is_played else {"speaker": found[2] or ""}
        yield from _told(Draft("say", text, speaker, (found[2] or "") if is_played else ""))
    elif found := _ROLL.match(line):
        yield from _margins([": ".join(filter(None, (found[1], line[found.end() :])))])
    elif found := _TOLD.match(line):
        text, *answers = re.split(r"(?<=\?)\s(?:->|→)\s", line[found.end() :], maxsplit=1)
        yield from _told(Draft("event" if found[1] == "!" else "narrate", text))
        yield from _margins(answers)
    elif _ROUND.match(line):
        yield from _margins([re.sub(r"^\[/", "End of ", line).replace("[", "").replace("]", "")])
    else:
        yield from _told(Draft("narrate", line))


def _heading(text: str, level: int) -> Iterator[Block]:
    text, tags = _split_tags(unmarked(text))
    if scene := _SCENE.fullmatch(text):
        number = "-".join(filter(None, scene.group(1, 2)))
        yield Heading(level, f"Scene {number}: {scene[3] or ''}".removesuffix(": "))
    elif text.lower().startswith("end of session"):
        yield untold(text)
    elif text.lower().startswith(_TITLES):
        yield Heading(0, text.partition(":")[2].strip())
    elif text:
        yield Heading(level, text)
    yield from tags


def _told(draft: Draft) -> Iterator[Block]:
    """The entry without the tags and the remarks out of character in it, and then those."""
    asides = _ASIDE.findall(draft.text)
    text, tags = _split_tags(re.sub(rf"@{_WHO}", r"\1", _ASIDE.sub("", draft.text)))
    if text or draft.who or any(draft.values.values()):
        yield replace(draft, text=text)
    yield from tags
    yield from (untold(aside[1:-1]) for aside in asides)


def _margins(texts: Iterable[str]) -> Iterator[Block]:
    for text in texts:
        yield from _told(Draft("margin", text.replace("->", "→")))


def _unquoted(text: str) -> str:
    """The journal sets the quotation marks, and what is in brackets is a stage direction."""
    text = re.sub(r"^\[([^\[\]:]{1,200})\]", r"(\1)", text)
    found = re.fullmatch(r'["“]([^"“”]*)["”]', text)
    return found[1] if found else text


def _split_tags(text: str) -> tuple[str, list[Block]]:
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
