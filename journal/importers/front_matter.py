"""The fields between two lines of dashes at the top of a note."""

import re
from collections.abc import Iterator

import yaml

from journal.core import limits
from journal.core.text import fold
from journal.importers.blocks import Fact, Note, private
from journal.importers.comments import PLACE

_FRONT = re.compile(r"\s*+---[ \t]*+\n(.*?)^(?:---|\.\.\.)[ \t]*+$", re.DOTALL | re.MULTILINE)
_FIELD = re.compile(r"([^\W\d][\w -]{0,40}+):(?!//)(.*)")
_NOT_WORDS = (yaml.AliasToken, yaml.AnchorToken, yaml.TagToken)
"""What YAML makes of `*friends`, `&friends` and `!help`."""


def find_front_matter(text: str) -> re.Match[str] | None:
    """A note can also start with a rule, so dashes count only when a field follows them."""
    found = _FRONT.match(text)
    lines = map(str.strip, PLACE.sub("", found[1]).split("\n")) if found else ()
    first = next((line for line in lines if line and not line.startswith("#")), "")
    return found if _FIELD.match(first.replace('"', "")) else None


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


def fact_name(key: str) -> str:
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
    return [Fact(fact_name(" ".join(_texts(key))), [*_texts(value)]) for key, value in root.value]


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
        if field := _FIELD.fullmatch(line):
            yield fact
            fact, line = Fact(fact_name(field[1]), []), field[2]
        if value := line.strip().removeprefix("- "):
            is_wrapped = value[0] + value[-1] in ("[]", '""', "''", "“”") and "[[" not in value
            fact.values.append(value[1:-1] if is_wrapped else value)
    yield fact
