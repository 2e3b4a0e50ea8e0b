"""The Jinja environment of everything that is printed or saved as a page."""

from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from journal import paths
from journal.core.marks import mark_of
from journal.export import prose
from journal.recap.language import ENGLISH, Language
from journal.recap.phrases import excerpt
from journal.recap.reflection.steps import STEPS


def fill(template: str, language: Language = ENGLISH, /, **context: object) -> str:
    """Fill a template under `templates/`, with all that it is given escaped."""
    return prose.printable(_environment(language).get_template(template).render(context))


@cache
def _environment(language: Language) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(paths.TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"STEPS": STEPS, "room_for": prose.length, "mark_of": mark_of}
    environment.globals |= {"_": language, "ngettext": language.ngettext}
    environment.tests |= {"rtl": prose.is_rtl, "opening_rtl": prose.opens_rtl}
    environment.filters |= {
        "as_html": prose.as_html,
        "emphasised": lambda text: Markup(prose.emphasised(text)),
        "excerpt": excerpt,
        "paragraphs": prose.paragraphs,
        "room_of": lambda passage: prose.length(*passage.paragraphs),
        "listed": language.listed,
        "long_date": language.date,
        "kind": lambda block: type(block).__name__.lower(),
    }
    return environment
