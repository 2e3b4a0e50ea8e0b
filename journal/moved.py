"""The import paths and names of earlier releases, each with its home today.

Nothing in the journal uses them. They are served when a program asks for one, so that no
forwarding module lies among the real ones. Every path here is below `journal`.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import ModuleType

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
    "core.deck": {
        "Keepsake": "core.deck.DeckItem",
        "KeepsakeKind": "core.deck.DeckItemKind",
        "Keeping": "core.deck.DeckRules",
    },
    "core.entries": {
        "keeper_after": "core.entries.secret_owner_after",
        "HOST": "core.entries.HOST_OWNER",
    },
    "core.recap.phrases": {"Phrasebook": "retired.Phrasebook"},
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
    "games.mind_shadows.recap.dossiers": {
        "written_cards": "games.mind_shadows.recap.coping.tried_cards"
    },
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
        "FORMATS": "export.formats.FORMATS",
        "Format": "export.formats.Format",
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
    "core.game": {"Game.keeping": "deck", "Game.mementos": "take_home_items"},
    "service.deleting": {"Reach.keepsakes": "items"},
    "service.editing.writing": {"SessionEditor.keeper": "secret_owner"},
    "service.printing.pdf_cache": {"PdfCache.press": "worker"},
    "store.backup.backups": {"Backups.unnoticed": "keeping_times"},
    "store.backup.merging": {"Merged.keepsakes": "items"},
    "store.deck_items": {"Kept.keepsake": "item"},
    "store.deletion": {"Taken.keepsakes": "items"},
    "web.server": {"Server.press": "worker"},
}
"""By a module's path today: each attribute that one of its classes has lost, and its name now."""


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
        if inner not in NAMES and inner not in ATTRIBUTES:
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
            setattr(getattr(module, owner), attribute, property(attrgetter(today)))


def _look_up(module: str, name: str) -> object:
    if name not in NAMES.get(module, {}):
        raise AttributeError(f"module 'journal.{module}' has no attribute {name!r}")
    home, _, today = NAMES[module][name].rpartition(".")
    return getattr(import_module(f"journal.{home}"), today)
