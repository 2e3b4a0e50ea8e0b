"""The choices that a session holds for its recaps, and above all what it hides."""

from dataclasses import replace
from typing import Any

from journal.core.game import game_of
from journal.core.session import Session
from journal.recap.story import RecapOptions

_VALUES = ("depth", "paper", "as_typed", "keeps_photos")
_HIDING = ("named", "unnamed", "unquoted", "blanked", "replaced", "kept")
_SETS = ("without", *_HIDING)


def read(session: Session) -> RecapOptions:
    """Return the choices that a session holds."""
    saved = session.preferences.get("recap", {})
    words: dict[str, dict[int, str]] = {"player": {}, "subject": {}, "old": {}, "new": {}}
    for key, name in saved.get("words", {}).items():
        sort, _, number = key.partition("-")
        words[sort][int(number)] = name
    old, new = words["old"], words["new"]
    values: dict[str, Any] = {name: frozenset(saved.get(name, ())) for name in _SETS}
    if saved and "unnamed" not in saved:  # Version 1.0 left unnamed whatever was not named.
        subjects = game_of(session).subjects(session)
        values["unnamed"] = frozenset(subject.id for subject in subjects) - values["named"]
    return RecapOptions(
        **values | {name: saved[name] for name in _VALUES if name in saved},
        players=words["player"],
        subjects=words["subject"],
        others=tuple((old.get(n, ""), new.get(n, "")) for n in sorted({*old, *new})),
    )


def keep(session: Session, chosen: RecapOptions) -> None:
    """Give a session these choices. All that was typed goes under `words`, for erasure to find."""
    words = {f"player-{player}": name for player, name in chosen.players.items()}
    words |= {f"subject-{subject}": name for subject, name in chosen.subjects.items()}
    for index, (old, new) in enumerate(chosen.others):
        words |= {f"old-{index}": old, f"new-{index}": new}
    session.preferences["recap"] = {
        **{name: getattr(chosen, name) for name in _VALUES},
        **{name: sorted(getattr(chosen, name)) for name in _SETS},
        "words": {key: name for key, name in words.items() if name},
    }


def obeying(session: Session, options: RecapOptions, *, real_names: bool = False) -> RecapOptions:
    """Return the options with the names and subjects that a session hides.

    With `real_names` it hides none, and a subject about which it has a choice is told as it is.
    """
    own = read(session)
    if real_names:
        return replace(options, named=own.named | own.unnamed | own.unquoted | {*own.subjects})
    hidden = {name: getattr(own, name) for name in ("players", "subjects", "others", *_HIDING)}
    return replace(options, **hidden)
