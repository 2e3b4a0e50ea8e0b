"""What the Story screen needs beside the story: links into it, and what its editor may change."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any

from flask import url_for
from markupsafe import Markup, escape

from journal.core.accounts import Account
from journal.core.arguments import arguments
from journal.core.entries import Scene
from journal.core.replay import Played, PlayedEntry
from journal.core.text import shorten
from journal.export import prose
from journal.notation.forms import field_name
from journal.recap.story import Line, Passage, Runs, Section, Source, Story, Words, plain
from journal.service import writing_up
from journal.service.access import Actor


@dataclass
class StoryPage:
    """Drawing a link notes what it edits in `edits`, which the page hands to its script last."""

    played: Played[Any]
    actor: Actor
    edits: dict[str, dict[str, object]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._steps = {step.record.id: step for step in self.played.log}
        self._anchored: set[int] = set()
        self._entries = self._url("mending.entry", entry_id=0).removesuffix("0")
        self.wordless = {step.record.id for step in writing_up.wordless(self.played, self.actor)}

    @cached_property
    def story(self) -> Story:
        return writing_up.as_written(self.played.session)

    @property
    def held(self) -> list[PlayedEntry]:
        """The retellings and summaries that wait for this device to look at them again."""
        mine = (step for step in self.played.steps if self.actor.may_mend(step.record))
        return [s for s in mine if isinstance(s.entry, Account) and s.entry.held and s.entry.text]

    @property
    def places(self) -> list[tuple[int, str]]:
        """List the sections to which a line can be moved, each by its last line."""
        sections = (b for b in self.story.blocks() if isinstance(b, Section) and b.part == "body")
        return [(last, each.full_title) for each in sections if (last := self.last_line(each))]

    def last_line(self, section: Section) -> int | None:
        """Find the entry after which a line goes. Bookkeeping may belong to the next section."""
        told = {entry for passage in section.passages for entry in passage.entries}
        lines = (
            e for e, s in self._steps.items() if e in told and s.entry.is_play and s.entry.asks
        )
        return next(reversed([*lines]), section.opener)

    def shows(self, entry: int) -> bool:
        """Whether the story has this entry's words, or else only the list of entries has it."""
        if any(words.source and words.source.entry == entry for words in self.story.words()):
            return True
        passages = (block for block in self.story.blocks() if isinstance(block, Passage))
        lines = (line for passage in passages for line in passage.lines if entry in line.entries)
        return any(line.runs or self._is_marked(entry) for line in lines)

    def has_lines(self, section: Section) -> bool:
        """Whether a section has more than the journal's premise and its unseen bookkeeping."""
        if section.opener or not all(isinstance(block, Passage) for block in section.blocks):
            return True
        lines = (line for p in section.passages if p.style != "premise" for line in p.lines)
        return any(line.runs or any(map(self._is_marked, line.entries)) for line in lines) or any(
            passage.label for passage in section.passages
        )

    def heading(self, section: Section) -> Markup | str:
        """Link a heading to its words, or to the title that its scene could have."""
        opener = self._steps[section.opener].entry if section.opener else None
        untitled = Source(section.opener or 0, "heading") if isinstance(opener, Scene) else None
        source = section.source or untitled
        if source and source.field == "heading":  # The entry's own anchor is on its first line.
            edit, address = self.edit(source), f"{self._entries}{source.entry}"
            link = Markup('<a href="{}" data-edit="{}">{}</a>').format(address, edit, section.title)
            return link if edit else section.title
        return self.link(source, section.title) if source else section.title

    def line(self, line: Line) -> Markup:
        """Draw a line, and then a mark for each of its entries that prints less than it holds."""
        marks = (self._mark(self._steps[e]) for e in line.entries if self._is_marked(e))
        return Markup(" ").join(filter(None, (self.runs(line.runs, line.entries), *marks)))

    def runs(self, runs: Runs, entries: tuple[int, ...] | list[int] = ()) -> Markup:
        """Link words to where they are stored, and the journal's own to the entry they tell."""
        own = Source(entries[0]) if entries else None
        parts = []
        for source, group in groupby(runs, lambda r: r.source if isinstance(r, Words) else own):
            paragraphs = map(prose.as_html, prose.paragraphs(tuple(group)))
            html = Markup('<span class="break"></span>').join(paragraphs)
            parts.append(self.link(source, html) if source and html.strip() else html)
        return Markup("").join(parts)

    def link(self, source: Source, content: str, style: str = "", gap: str = "") -> Markup:
        """Link to an entry's page. Where its words can be changed, a script opens the editor."""
        attributes = {
            "id": "" if source.entry in self._anchored else f"e{source.entry}",
            "class": style,
            "data-edit": self.edit(source),
            "data-gap": gap,
        }
        self._anchored.add(source.entry)
        given = "".join(f' {name}="{value}"' for name, value in attributes.items() if value)
        return Markup(
            f'<a href="{escape(self._entries)}{source.entry}"{given}>{escape(content)}</a>'
        )

    def edit(self, source: Source) -> str:
        """Offer a text field to the editor, and return its name. Private words are not offered."""
        step, roster = self._steps[source.entry], self.played.session.roster
        record, entry, name = step.record, step.entry, f"{source.entry} {source.field}"
        is_open = source.field not in entry.private and (entry.asks or entry.text)
        if record.voided or not (is_open and self.actor.may_mend(record)):
            return ""
        label = next(each.label for each in arguments(type(entry)) if each.name == source.field)
        has_offers = record.id in self.wordless and "text" in entry.remembered()
        about = (f"Card {step.card}" if step.card else "", entry.headline(roster), _effects(step))
        self.edits[name] = {
            "url": f"{self._entries}{record.id}",
            "field": field_name(source.field),
            "was": getattr(entry, source.field),
            "asks": entry.asks if source.field == "text" and entry.asks else label,
            "about": " · ".join(part for part in about if part),
            "entry": str(record.id),
            "revision": record.revision,
            "isLong": isinstance(entry, Account) or entry.has_rows,
            "tools": self._tools(step) if source.field == "text" else [],
            "offers": has_offers and self._url("table.offers", entry_id=record.id),
        }
        return name

    def edit_title(self) -> str:
        return self._offer(
            "title", "story.retitle", "The evening’s title", was=self.played.session.title
        )

    def edit_summary(self, draft: Passage | None) -> str:
        start = "\n\n".join(map(plain, draft.paragraphs)) if draft else ""
        return self._offer(
            "summary", "story.summarise", "The evening in short", start=start, isLong=True
        )

    def edit_new_line(self) -> str:
        return self._offer("line", "story.add_line", "A new line")

    def edit_retelling(self, section: Section, at: int) -> str:
        name = f"retell {at}"
        self.edits[name] = {
            "url": self._url("story.retell", at=at),
            "asks": "What happened, in a paragraph?",
            "about": "Retell it. This stands in the place of its lines, which are kept.",
            "start": section.as_text(),
            "isLong": True,
        }
        return name

    def _offer(self, name: str, endpoint: str, asks: str, **more: object) -> str:
        if not self.actor.is_secretary_or_host:
            return ""
        self.edits[name] = {"url": self._url(endpoint), "asks": asks, "about": asks, **more}
        return name

    def _is_marked(self, entry_id: int) -> bool:
        record = self._steps[entry_id].record
        is_private = "text" in record.entry.private and (record.entry.text or record.withheld)
        return bool(is_private or record.entry.omitted or entry_id in self.wordless)

    def _mark(self, step: PlayedEntry) -> Markup:
        entry, source = step.entry, Source(step.record.id)
        if entry.omitted:
            shown = entry.title if "text" in entry.private else shorten(entry.text or entry.title)
            return self.link(source, Markup("Left out: <s>{}</s>").format(shown), "chip")
        if source.entry in self.wordless:
            what = f"Card {step.card}: {_effects(step)}".rstrip(": ") if step.card else entry.title
            return self.link(source, what, "chip gap", "card" if step.card else "line")
        return self.link(source, "Private", "chip")

    def _tools(self, step: PlayedEntry) -> list[str]:
        entry, tools = step.entry, ["put-back" if step.entry.omitted else "leave-out"]
        if self.actor.is_secretary_or_host and entry.is_play:
            tools += ["add"] if isinstance(entry, Scene) and not entry.text else ["add", "move"]
            tools += ["kind"] if writing_up.other_kinds(self.played.session, entry) else []
        return tools

    def _url(self, endpoint: str, **values: Any) -> str:
        return url_for(endpoint, number=self.played.session.number, **values)


def _effects(step: PlayedEntry) -> str:
    """Say what a card does, by which it is matched to the paper one, unless that is private."""
    entry, drawn = step.entry, getattr(step.entry, "card", None)
    effects = [drawn[1]] if drawn else getattr(entry, "effects", ())
    return "" if entry.confides in entry.private else " ".join(map(str, effects))
