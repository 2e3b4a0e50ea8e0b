"""A note's front matter and a session's header, which give its title, date, players and game."""

import re
from collections.abc import Iterable, Iterator

import yaml

from journal.core import limits
from journal.core.text import fold
from journal.importers.blocks import Block, Fact, Heading, Note, Paragraph, private
from journal.importers.comments import PLACE

_FRONT = re.compile(r"\s*+---[ \t]*+\n(.*?)^(?:---|\.\.\.)[ \t]*+$", re.DOTALL | re.MULTILINE)
_FRONT_FIELD = re.compile(r"([^\W\d][\w -]{0,40}+):(?!//)(.*)")
_NOT_WORDS = (yaml.AliasToken, yaml.AnchorToken, yaml.TagToken)
"""What YAML makes of `*friends`, `&friends` and `!help`."""
SESSION_HEADING = re.compile(
    r"session ?#?(?:\d+|zero|one|two|three|four|five|six|seven|eight|nine|ten)\b", re.IGNORECASE
)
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


def find_front_matter(text: str) -> re.Match[str] | None:
    """A note can also start with a rule, so dashes count only when a field follows them."""
    found = _FRONT.match(text)
    lines = map(str.strip, PLACE.sub("", found[1]).split("\n")) if found else ()
    first = next((line for line in lines if line and not line.startswith("#")), "")
    return found if _FRONT_FIELD.match(first.replace('"', "")) else None


def split_front_matter(text: str, note: Note) -> str:
    """Give the note its facts, and return the rest of the text."""
    if not (found := find_front_matter(text)):
        return text
    front = PLACE.sub("", found[1]).replace("\u00a0", " ")
    limits.check(len(front), limits.TEXT, "characters of front matter")
    try:
        note.facts = _from_yaml(front, note)
    except (yaml.YAMLError, RecursionError):
        lines = [line.strip() for line in front.split("\n")]
        note.blocks += (private(line[1:].strip()) for line in lines if line.startswith("#"))
        note.facts = list(_line_by_line(line for line in lines if not line.startswith("#")))
    return text[found.end() :]


def _fact_name(key: str) -> str:
    return re.sub(r"[_-]", " ", fold(key))


def _from_yaml(front: str, note: Note) -> list[Fact]:
    """No value is ever built from a tag, and all stay text: a player can be called No."""
    tokens, root = [*yaml.scan(front, yaml.BaseLoader)], yaml.compose(front, yaml.BaseLoader)
    if not isinstance(root, yaml.MappingNode) or any(isinstance(t, _NOT_WORDS) for t in tokens):
        raise yaml.YAMLError
    position = 0
    for token in tokens:
        between = front[position : token.start_mark.index]
        note.blocks += (private(words.strip()) for words in re.findall(r"#(.+)", between))
        position = max(position, token.end_mark.index)
    return [Fact(_fact_name(" ".join(_texts(key))), [*_texts(value)]) for key, value in root.value]


def _texts(node: yaml.Node) -> Iterator[str]:
    if isinstance(node, yaml.SequenceNode):
        yield from (text for item in node.value for text in _texts(item))
    elif isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            yield ": ".join(filter(None, (", ".join(_texts(key)), ", ".join(_texts(value)))))
    elif node.value.strip():
        yield node.value.strip()


def _line_by_line(lines: Iterator[str]) -> Iterator[Fact]:
    """What people type as front matter is often not YAML: `title: Night one: the stair`."""
    fact = Fact("", [])
    for line in lines:
        if field := _FRONT_FIELD.fullmatch(line):
            yield fact
            fact, line = Fact(_fact_name(field[1]), []), field[2]
        if value := line.strip().removeprefix("- "):
            is_wrapped = value[0] + value[-1] in ("[]", '""', "''", "“”") and "[[" not in value
            fact.values.append(value[1:-1] if is_wrapped else value)
    yield fact


def header_facts(line: str) -> list[Fact]:
    """`*Date: 2026-09-12 | Scribe: Ben*`, `[Date] 2026-09-12` or, by any name, `mood:: grim`."""
    line = line.replace("*", "").strip()
    first = _FIELD.fullmatch(line)
    if not first:
        return []
    is_known = _fact_name(first[1] or first[3]) in (_BRACKETED if first[1] else _FIELDS)
    if not is_known and not line.startswith(f"{first[3]}:: "):
        return []
    facts: list[Fact] = []
    for part in [line] if first[1] else re.split(r"\|(?= ?[A-Za-z ]{2,20}:)", line):
        field = _FIELD.fullmatch(part.strip())
        name, value = (field[1] or field[3], field[2] or field[4] or "") if field else ("", part)
        facts.append(Fact(_fact_name(name), [value.strip()]))
    return facts


def with_headers(blocks: Iterable[Block]) -> Iterator[Block]:
    """Lines such as `Date: …` are facts at the top of a note, and below a session's heading."""
    at_top = True
    for number, block in enumerate(blocks):
        if at_top and isinstance(block, Paragraph):
            yield from (fact for line in block.lines for fact in header_facts(line))
            told = [line for line in block.lines if not header_facts(line)]
            at_top = not told
            yield from [Paragraph(told)] if told else ()
        else:
            if isinstance(block, Heading):
                at_top = (at_top and number < 2) or bool(SESSION_HEADING.match(block.text))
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
