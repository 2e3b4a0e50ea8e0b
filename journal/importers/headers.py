"""What the front matter and a session's header say: its title, date, players and game."""

import re
from collections.abc import Iterable, Iterator

from journal.importers.blocks import Block, Fact, Heading, Paragraph
from journal.importers.front_matter import fact_name

TITLE = ("title",)
DATE = ("date", "session date", "date played")
OTHER_DATES = ("start date", "created")
"""These serve when there is no date, but need not be the day of play."""
LANGUAGE = ("language", "lang")
PLAYERS = ("players", "player")
GAME = ("game", "ruleset", "system")
PRIVATE = ("private", "secret", "secrets", "location")
COORDINATES = (
    "latitude",
    "longitude",
    "altitude",
    "coordinates",
    "lat",
    "lon",
    "lng",
    "gps",
    "geo",
)
"""Where the note was written, which some programs add unasked. These are not kept."""
TOLD = ("recap", "goals")
_FIELDS = (
    *LANGUAGE,
    *TITLE,
    *DATE,
    *OTHER_DATES,
    "players",
    "game",
    "ruleset",
    "duration",
    "scribe",
    "scenes",
)
"""Not `GM:`, `Player:` or `System:`, with which a line of the story can start."""
_BRACKETED = (
    *(*_FIELDS, *PLAYERS, *GAME, *TOLD, "gm", "genre", "pcs", "last update", "themes", "tone"),
    *("notes", "mood", "setting", "inspiration", "safety tools", "absent", "threads", "tools"),
)
_FIELD = re.compile(r"\[([A-Za-z ]{2,20})\](.*)|([A-Za-z _]{2,20})::?(.*)")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|<]{0,200}[|/])?([^\[\]]{1,200})\]\]")
_NOTION_LINK = re.compile(r" \((?:https?://[^\s()]++|[^\s()]+\.(?:md|html))\)")
_NAME = re.compile(r"(?:[^,;&(]|\([^()]{0,200}\)|\()++")
_WITH_CHARACTER = re.compile(r"(.{1,200}?)(?: ?\((.*)\)|(?:: | as | plays | [–—-] )(.+))")


def header_facts(line: str) -> list[Fact]:
    """`*Date: 2026-09-12 | Scribe: Ben*`, `[Date] 2026-09-12` or, by any name, `mood:: grim`."""
    line = line.replace("*", "").strip()
    first = _FIELD.fullmatch(line)
    if not first:
        return []
    is_known = fact_name(first[1] or first[3]) in (_BRACKETED if first[1] else _FIELDS)
    if not is_known and not line.startswith(f"{first[3]}:: "):
        return []
    facts: list[Fact] = []
    for part in [line] if first[1] else re.split(r"\|(?= ?[A-Za-z ]{2,20}:)", line):
        field = _FIELD.fullmatch(part.strip())
        name, value = (field[1] or field[3], field[2] or field[4] or "") if field else ("", part)
        facts.append(Fact(fact_name(name), [value.strip()]))
    return facts


def with_headers(blocks: Iterable[Block], opens: re.Pattern[str]) -> Iterator[Block]:
    """Lines such as `Date: …` are facts at the top of a note, and below a heading that `opens`."""
    at_top = True
    for number, block in enumerate(blocks):
        if at_top and isinstance(block, Paragraph):
            yield from (fact for line in block.lines for fact in header_facts(line))
            told = [line for line in block.lines if not header_facts(line)]
            at_top = not told
            yield from [Paragraph(told)] if told else ()
        else:
            if isinstance(block, Heading):
                at_top = (at_top and number < 2) or bool(opens.match(block.text))
            yield block


def unlinked(value: str) -> str:
    """Return a property with each link, in Obsidian's or Notion's form, as its words."""
    return _WIKI_LINK.sub(r"\1", _NOTION_LINK.sub("", value))


def seats(values: list[str]) -> list[tuple[str, str]]:
    """Each player and their character, from `Ana (Wick), Ben as Orla and Cy`."""
    found: list[tuple[str, str]] = []
    for value in map(unlinked, values):
        if value.startswith("character: ") and found:  # a list of fields for each player
            found[-1] = (found[-1][0], value.removeprefix("character: "))
            continue
        value = re.sub(r",? and (?![^()]{0,200}\))", ",", value.removeprefix("name: "))
        for name in filter(None, map(str.strip, _NAME.findall(value))):
            both = _WITH_CHARACTER.fullmatch(name)
            found.append((both[1], both[2] or both[3] or "") if both else (name, ""))
    return found
