"""The fields between two lines of dashes at the top of a note."""

import re
from collections.abc import Callable, Iterator

import yaml

from journal.core import limits
from journal.core.errors import InputError
from journal.core.text import fold
from journal.importers.blocks import Fact, Note, private

_FRONT = re.compile(r"\s*+---[ \t]*+\n(.*?)^(?:---|\.\.\.)[ \t]*+$", re.DOTALL | re.MULTILINE)
_FIELD = re.compile(r"([^\W\d][\w -]{0,40}+):(?!//)(.*)")


def split_front_matter(text: str, note: Note, cleaned: Callable[[str], str]) -> str:
    """Give the note its facts, and return the rest of the text.

    A note can also start with a rule, so dashes count only when a field follows them.
    """
    found = _FRONT.match(text)
    front = cleaned(found[1]) if found else ""
    lines = [line.strip() for line in front.split("\n")]
    first = next((line for line in lines if line and not line.startswith("#")), "")
    if not found or not _FIELD.match(first.replace('"', "")):
        return text
    limits.check(len(front), limits.TEXT, "characters of front matter")
    try:
        note.facts = _from_yaml(front, note)
    except yaml.YAMLError:
        note.blocks += (private(line[1:].strip()) for line in lines if line.startswith("#"))
        note.facts = list(_line_by_line(line for line in lines if not line.startswith("#")))
    return text[found.end() :]


def fact_name(key: str) -> str:
    return re.sub(r"[_-]", " ", fold(key))


def _from_yaml(front: str, note: Note) -> list[Fact]:
    """No value is ever built from a tag, and all stay text: a player can be called No."""
    _refuse_growth(front)
    root = yaml.compose(front, yaml.BaseLoader)
    if not isinstance(root, yaml.MappingNode):
        raise yaml.YAMLError
    position = 0
    for token in yaml.scan(front, yaml.BaseLoader):
        between = front[position : token.start_mark.index]
        note.blocks += (private(words.strip()) for words in re.findall(r"#(.+)", between))
        position = max(position, token.end_mark.index)
    return [Fact(fact_name(" ".join(_texts(key))), [*_texts(value)]) for key, value in root.value]


def _refuse_growth(front: str) -> None:
    depth, has_marks = 0, False
    for event in yaml.parse(front, yaml.BaseLoader):
        if isinstance(event, yaml.AliasEvent):
            raise InputError(
                f"The front matter has a YAML alias, *{event.anchor}, and aliases are not read. "
                "Write the value out, or put it in quotation marks."
            )
        has_marks |= bool(getattr(event, "anchor", None) or getattr(event, "tag", None))
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > limits.NOTE_DEPTH:
            raise limits.exceeded(limits.NOTE_DEPTH, "levels of nesting in a note")
    if has_marks:  # "&friends" and "!help" are words, which YAML would drop
        raise yaml.YAMLError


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
