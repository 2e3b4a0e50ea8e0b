"""The lines that say what a session's recaps hide: `/replace` and `/hide`."""

from collections.abc import Iterator
from dataclasses import replace

from journal.core.errors import InputError, LimitError
from journal.core.game import game_of
from journal.core.session import Session
from journal.core.text import fold, listed, tidy
from journal.notation.lexer import joined, spell_name, split_arguments

_PARTS = {
    "nothing": (),
    "name": ("unnamed",),
    "lines": ("unquoted",),
    "all": ("unnamed", "unquoted"),
}
"""What `/hide` can hide of a subject, each with the sets of `RecapOptions` that then hold it."""


def read_replace(session: Session, rest: str) -> str:
    """Have recaps print another name for a player, a subject or anyone else."""
    from journal.recap import choices

    tokens, typed = split_arguments(rest)
    old, new, chosen = tidy(joined(tokens)), tidy(typed), choices.read(session)
    if not old or not (new or rest.rstrip().endswith((":", "："))):
        raise InputError("The form is “/replace NAME: other”.")
    players = [p.id for p in session.roster.players.values() if fold(p.name) == fold(old)]
    subjects = [s.id for s in game_of(session).subjects(session) if fold(s.name) == fold(old)]
    others = [pair for pair in chosen.others if fold(pair[0]) != fold(old)]
    chosen = replace(
        chosen,
        players={**chosen.players, **dict.fromkeys(players, new)},
        subjects={**chosen.subjects, **dict.fromkeys(subjects, new)},
        others=(*others, *([(old, new)] if new and not (players or subjects) else ())),
    )
    try:
        chosen.check()
    except LimitError as error:  # One line is no reason to refuse a whole log.
        raise InputError(str(error)) from None
    choices.keep(session, chosen)
    return f"Recaps print {new or old} for {old}."


def read_hide(session: Session, rest: str) -> str:
    """Say what recaps hide of the subject with this number, counted from 1."""
    from journal.recap import choices

    tokens, part = split_arguments(rest)
    subjects = {str(n): s.id for n, s in enumerate(game_of(session).subjects(session), 1)}
    if fold(part) not in _PARTS or (subject := subjects.get(joined(tokens))) is None:
        parts = listed(_PARTS, "or")
        raise InputError(f"/hide takes the number of a Shadow, a colon, and {parts}.")
    chosen, sets = choices.read(session), _PARTS[fold(part)]

    def marked(ids: frozenset[int], *, holds: bool) -> frozenset[int]:
        return ids | {subject} if holds else ids - {subject}

    chosen = replace(
        chosen,
        named=marked(chosen.named, holds="unnamed" not in sets),
        unnamed=marked(chosen.unnamed, holds="unnamed" in sets),
        unquoted=marked(chosen.unquoted, holds="unquoted" in sets),
    )
    choices.keep(session, chosen)
    return f"Of that Shadow, recaps hide: {fold(part)}."


def write_lines(session: Session) -> Iterator[str]:
    """Yield the lines that give another session of the same entries the same choices."""
    from journal.recap import choices

    chosen = choices.read(session)
    pairs = [(p.name, chosen.players.get(p.id, "")) for p in session.roster.players.values()]
    for number, subject in enumerate(game_of(session).subjects(session), 1):
        pairs.append((subject.name, chosen.subjects.get(subject.id, "")))
        sets = tuple(name for name in _PARTS["all"] if subject.id in getattr(chosen, name))
        if sets or subject.id in chosen.named:
            yield f"/hide {number}: {next(part for part in _PARTS if _PARTS[part] == sets)}"
    for old, new in (*pairs, *chosen.others):
        if tidy(old) and tidy(new):
            yield f"/replace {spell_name(tidy(old), frozenset())}: {tidy(new)}"
