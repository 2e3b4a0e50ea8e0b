"""The import paths, names and keywords of earlier releases, each with what it is today.

Nothing in the journal uses them. They are served when a program asks for one, so that no
forwarding module lies among the real ones. Every path here is below `journal`.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import ModuleType
from typing import Any

MODULES = {
    "core.asking": "core.reflection.asking",
    "core.book": "core.recap.book",
    "core.keepsakes": "core.deck",
    "core.manuscript": "core.recap.manuscript",
    "core.names": "core.recap.names",
    "core.omissions": "core.recap.omissions",
    "core.phrases": "core.recap.phrases",
    "core.story": "core.recap.story",
    "core.svg": "core.recap.svg",
    "core.take_home": "core.reflection.take_home",
    "export.press": "export.pdf_worker",
    "games.among_shadows.deck_plan": "games.among_shadows.recap.map_layout",
    "games.among_shadows.figures": "games.among_shadows.recap.figures",
    "games.among_shadows.files": "games.among_shadows.recap.dossiers",
    "games.among_shadows.keepsake": "games.among_shadows.recap.short_recap",
    "games.among_shadows.mementos": "games.among_shadows.reflection.take_home",
    "games.among_shadows.naming": "games.among_shadows.recap.naming",
    "games.among_shadows.passages": "games.among_shadows.recap.passages",
    "games.among_shadows.prompts": "games.among_shadows.reflection.prompts",
    "games.among_shadows.questions": "games.among_shadows.reflection.questions",
    "games.among_shadows.revisions": "games.among_shadows.rewordings",
    "games.among_shadows.story": "games.among_shadows.recap.story",
    "games.among_shadows.timeline": "games.among_shadows.recap.timeline",
    "games.mind_shadows.figures": "games.mind_shadows.recap.figures",
    "games.mind_shadows.files": "games.mind_shadows.recap.dossiers",
    "games.mind_shadows.keeping": "games.mind_shadows.deck",
    "games.mind_shadows.keepsake": "games.mind_shadows.recap.short_recap",
    "games.mind_shadows.margin": "games.mind_shadows.recap.margin",
    "games.mind_shadows.mementos": "games.mind_shadows.reflection.take_home",
    "games.mind_shadows.passages": "games.mind_shadows.recap.passages",
    "games.mind_shadows.prompts": "games.mind_shadows.reflection.prompts",
    "games.mind_shadows.questions": "games.mind_shadows.reflection.questions",
    "games.mind_shadows.story": "games.mind_shadows.recap.story",
    "games.mind_shadows.subjects": "games.mind_shadows.recap.subjects",
    "games.mind_shadows.turning_points": "games.mind_shadows.reflection.turning_points",
    "games.notes.story": "games.notes.recap.story",
    "service.backups": "service.backup.backups",
    "service.copies": "service.editing.copies",
    "service.keeping": "service.deck",
    "service.mending": "service.editing.mending",
    "service.near_copies": "service.editing.near_copies",
    "service.plans": "service.reflection.plans",
    "service.proofs": "service.printing.pdf_cache",
    "service.recaps": "service.printing.recaps",
    "service.recording": "service.editing.recording",
    "service.reflecting": "service.reflection.reflecting",
    "service.restoring": "service.backup.restoring",
    "service.sheets": "service.printing.printouts",
    "service.undoing": "service.editing.undoing",
    "service.writing": "service.editing.writing",
    "store.backups": "store.backup.backups",
    "store.disk": "store.folder.disk",
    "store.keepsakes": "store.deck_items",
    "store.layout": "store.folder.layout",
    "store.merging": "store.backup.merging",
    "store.salvage": "store.backup.salvage",
    "store.snapshots": "store.backup.snapshots",
    "web.assets": "web.views.assets",
    "web.backups": "web.views.backups",
    "web.cut": "web.views.cut",
    "web.deleting": "web.views.deleting",
    "web.home": "web.views.home",
    "web.keepsakes": "web.views.deck",
    "web.manual": "web.views.manual",
    "web.mending": "web.views.mending",
    "web.phones": "web.views.phones",
    "web.recaps": "web.views.recaps",
    "web.reflection": "web.views.reflection",
    "web.search": "web.views.search",
    "web.setup": "web.views.setup",
    "web.table": "web.views.table",
}
"""Each module's old path, and its path today."""

NAMES = {
    "cli.common": {"read_file": "retired.read_file"},
    "core.deck": {
        "Keepsake": "core.deck.DeckItem",
        "KeepsakeKind": "core.deck.DeckItemKind",
        "Keeping": "core.deck.DeckRules",
    },
    "core.entries": {
        "keeper_after": "core.entries.secret_owner_after",
        "HOST": "core.entries.HOST_OWNER",
    },
    "core.recap.phrases": {"Phrasebook": "retired.Phrasebook", "quoted": "retired.quoted"},
    "core.reflection": {
        "STEPS": "core.reflection.steps.STEPS",
        "STEP_OUT": "core.reflection.steps.STEP_OUT",
        "FEELINGS": "core.reflection.steps.FEELINGS",
        "WHAT_HAPPENED": "core.reflection.steps.WHAT_HAPPENED",
        "THANKS": "core.reflection.steps.THANKS",
        "REAL_LIFE": "core.reflection.steps.REAL_LIFE",
        "PLAN": "core.reflection.steps.PLAN",
        "KEEP": "core.reflection.steps.KEEP",
        "TURNING_POINTS": "core.reflection.choosing.TURNING_POINTS",
        "Prompt": "core.reflection.steps.Prompt",
        "Picks": "core.reflection.steps.Picks",
        "UNCHANGED": "core.reflection.steps.UNCHANGED",
        "GENERAL": "core.reflection.steps.GENERAL",
        "shared": "core.reflection.choosing.shared",
        "prompts": "core.reflection.choosing.prompts",
        "sheet": "core.reflection.choosing.sheet",
        "swapped": "core.reflection.choosing.swapped",
    },
    "core.reflection.take_home": {"Memento": "core.reflection.steps.TakeHomeItem"},
    "core.replay": {
        "Step": "core.replay.PlayedEntry",
        "Change": "core.board.Change",
        "Hint": "core.board.Hint",
        "Remark": "core.board.Remark",
        "Moment": "core.board.Moment",
        "Piled": "core.board.Piled",
        "Note": "core.board.Note",
        "Place": "core.board.Place",
        "Gauge": "core.board.Gauge",
        "Board": "core.board.Board",
        "BoardT": "core.board.BoardT",
    },
    "export.html": {"design_sheets": "export.html.design_styles"},
    "export.pdf": {"sheet": "export.pdf.printout", "INSTALL_PANGO": "export.pango.INSTALL_PANGO"},
    "export.pdf_worker": {"Press": "export.pdf_worker.PdfWorker"},
    "games.among_shadows.recap.passages": {"FORMS": "retired.SHIP_PASSAGES"},
    "games.among_shadows.recap.story": {"FORMS": "retired.SHIP_STORY"},
    "games.among_shadows.reflection.take_home": {
        "mementos": "games.among_shadows.reflection.take_home.take_home_items"
    },
    "games.mind_shadows.deck": {"KEEPING": "games.mind_shadows.deck.DECK_RULES"},
    "games.mind_shadows.recap.dossiers": {"written_cards": "retired.written_cards"},
    "games.mind_shadows.recap.passages": {"FORMS": "retired.MIND_PASSAGES"},
    "games.mind_shadows.recap.story": {"LONGEST_TITLE": "core.recap.manuscript.LONGEST_TITLE"},
    "games.mind_shadows.reflection.take_home": {
        "mementos": "games.mind_shadows.reflection.take_home.take_home_items"
    },
    "games.notes.recap.story": {"LONGEST_HEADING": "core.recap.manuscript.LONGEST_TITLE"},
    "service.editing.mending": {
        "erase": "service.privacy.erasing.erase",
        "erased": "service.privacy.erasing.erased",
    },
    "service.editing.writing": {"Pen": "service.editing.writing.SessionEditor"},
    "service.files": {
        "TRIED_FIRST": "service.importing.TRIED_FIRST",
        "read_file": "service.importing.read_file",
        "read": "service.importing.read",
        "WHOLE": "retired.WHOLE",
        "SUFFIXES": "retired.SUFFIXES",
    },
    "service.printing.pdf_cache": {"Proofs": "service.printing.pdf_cache.PdfCache"},
    "service.printing.printouts": {"card_sheets": "service.printing.printouts.deck_cards"},
    "service.printing.recaps": {
        "FORMATS": "retired.RECAP_FORMATS",
        "Format": "retired.RecapFormat",
        "Recap": "export.formats.Exported",
    },
    "store.backup.merging": {"Row": "store.backup.stored.Row"},
    "store.erasure": {"with_copies": "store.words.lineage.with_copies"},
    "store.tables": {"KeepsakeRow": "store.tables.DeckItemRow"},
    "web.guards": {"seal": "web.guards.add_headers"},
    "web.pages": {"equip": "web.pages.configure_jinja"},
    "web.views.deck": {"deck": "web.views.deck.cards", "kept_for": "retired.kept_for"},
    "web.views.home": {
        "MOST_WARNINGS": "web.views.importing.MOST_WARNINGS",
        "import_file": "web.views.importing.import_file",
    },
    "web.views.recaps": {"proofs": "web.printing.pdf_cache"},
}
"""By a module's path today: each name that it has lost, and where that is now."""

ATTRIBUTES = {
    "core.deck": {"Offer.keepsake": "item"},
    "core.entries": {"Entry.next_keeper": "next_secret_owner"},
    "core.game": {
        "Game.keeping": "deck",
        "Game.mementos": "take_home_items",
        "Game.outlook": "retired.outlook",
    },
    "core.reflection.take_home": {"TakeHome.mementos": "take_home_items"},
    "games.among_shadows.recap.passages": {
        "Teller.passage": "retired.ship_passage",
        "Teller.say": "retired.ship_say",
    },
    "games.mind_shadows.recap.passages": {
        "Teller.passage": "retired.mind_passage",
        "Teller.say": "retired.mind_say",
        "Teller.has_shadow": "retired.has_shadow",
    },
    "service.deleting": {"Reach.keepsakes": "items"},
    "service.editing.writing": {"SessionEditor.keeper": "secret_owner"},
    "service.printing.pdf_cache": {"PdfCache.press": "worker"},
    "store.backup.backups": {"Backups.unnoticed": "keeping_times"},
    "store.backup.merging": {
        "Merged.keepsakes": "items",
        "Merged.edited_keepsakes": "edited_deck_items",
    },
    "store.deck_items": {"Kept.keepsake": "item"},
    "store.deletion": {"Taken.keepsakes": "items", "Taken.everything": "retired.everything"},
    "web.server": {"Server.press": "worker"},
    "web.site": {"Site.paused": "retired.paused"},
}
"""By a module's path today: each attribute that one of its classes has lost.

With it is its name now, or the function in `retired` that works it out from the object.
"""

KEYWORDS = {
    "edited_keepsakes": "edited_deck_items",
    "keeper": "secret_owner",
    "keeping": "deck",
    "keepsake": "item",
    "keepsake_id": "item_id",
    "keepsakes": "items",
    "mementos": "take_home_items",
    "outlook": None,
    "pen": "editor",
    "press": "worker",
}
"""Each parameter's old name, and its name today. One that has none is ignored."""

CALLS = {
    "core.deck": ["Offer.__init__"],
    "core.entries": [
        "Entry.private_by_default",
        "Entry.next_secret_owner",
        "Reflection.private_by_default",
    ],
    "core.game": ["Game.__init__"],
    "core.reflection.take_home": ["TakeHome.__init__"],
    "games.mind_shadows.entries": [
        "Shadow.next_secret_owner",
        "ShadowField.private_by_default",
        "Attack.private_by_default",
        "Support.private_by_default",
    ],
    "notation.fields": ["read_fields"],
    "notation.lines": ["read_line"],
    "notation.parser": ["parse_entry"],
    "notation.printer": ["write_line"],
    "service.deck": ["find", "edit", "retire", "reshelve", "erase"],
    "service.deleting": ["Reach.__init__"],
    "service.editing.copies": ["find", "Copy.name_as_source"],
    "service.printing.pdf_cache": ["PdfCache.__init__"],
    "service.printing.recaps": ["render"],
    "store.backup.merging": ["Merged.__init__"],
    "store.deck_items": ["Kept.__init__", "add", "find", "change"],
    "web.views.deck": ["show", "edit", "retire", "reshelve", "erase", "play"],
}
"""By a module's path today: its functions and methods that also take those old keywords."""


class Finder:
    """Takes part in importing the modules that are listed here, and no others."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, inner = name.partition(".")
        if package != "journal":
            return None
        if inner in MODULES:
            return ModuleSpec(name, _OldPath(name, __file__))
        if not any(inner in table for table in (NAMES, ATTRIBUTES, CALLS)):
            return None
        if (spec := PathFinder.find_spec(name, path, target)) and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin)
        return spec


class _OldPath(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        today = MODULES[self.name.removeprefix("journal.")]
        sys.modules[self.name] = import_module(f"journal.{today}")


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        inner = self.name.removeprefix("journal.")
        vars(module)["__getattr__"] = partial(_look_up, inner)
        for old, today in ATTRIBUTES.get(inner, {}).items():
            owner, attribute = old.split(".")
            setattr(getattr(module, owner), attribute, property(_getter(today)))
        for path in CALLS.get(inner, ()):
            owner, _, name = path.rpartition(".")
            holder = getattr(module, owner) if owner else module
            setattr(holder, name, _with_old_keywords(getattr(holder, name)))


def _getter(today: str) -> Callable[[object], Any]:
    if today.startswith("retired."):
        return lambda instance: _at(today)(instance)
    return attrgetter(today)


def _with_old_keywords(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def call(*args: object, **given: object) -> Any:
        if given:
            given = {new: value for old, value in given.items() if (new := KEYWORDS.get(old, old))}
        return function(*args, **given)

    return call


def _look_up(module: str, name: str) -> object:
    if name not in NAMES.get(module, {}):
        raise AttributeError(f"module 'journal.{module}' has no attribute {name!r}")
    return _at(NAMES[module][name])


def _at(path: str) -> Any:
    home, _, name = path.rpartition(".")
    return getattr(import_module(f"journal.{home}"), name)
