"""Finding the people whom a subject is about, such as Tom in "Christmas with Tom"."""

import re
from collections.abc import Iterable, Iterator

from journal.core.session import Session
from journal.recap.dictionary import is_ordinary
from journal.recap.language import language_of
from journal.recap.story import Subject

HISSES = re.compile(r"(?:[sxz]|[cs]h)\Z", re.IGNORECASE)
"""The ends of names that take "es", and not "s"."""
_WORD = re.compile(r"(?<![\w'’])([^\W\d_]{2,})(?:['’][sS])?(?!['’]?\w)")
_MID_SENTENCE = re.compile(r"[\w,;][^\S\n]+[*_(]*\Z")
_DAYS = frozenset(f"{day}day" for day in ("mon", "tues", "wednes", "thurs", "fri", "satur", "sun"))


def names_in(session: Session, subject: Subject) -> list[str]:
    """List what may be names in a subject's name and lines, other than those of the players.

    A name has a capital in the middle of some sentence, or is a word of the subject's name that is
    used again and is in no dictionary. Lines in German are not read: all its nouns have capitals.
    """
    language = language_of(session)
    is_german = language.tag.partition("-")[0] == "de"
    told = {r.id: r.entry.text for r in session.records if "text" not in r.entry.private}
    names = {word.lower(): word for text in told.values() for word in _with_capitals(text)}
    rest = [record.entry for record in session.records if record.id != subject.id]
    texts = [text for e in rest for text in (*e.words().values(), *(p.caption for p in e.photos))]
    used = set(_WORD.findall(" ".join([session.title, *texts]).lower()))
    own = [_singular(word, used) for word in _WORD.findall(subject.name.lower())]
    lines = [told.get(entry, "") for entry in sorted(subject.entries) if not is_german]
    unknown = (word for word in own if language.is_english and not is_ordinary(word))
    names = {word: word.capitalize() for word in unknown if used & {word, f"{word}s"}} | names
    players = " ".join(player.name for player in session.roster.players.values())
    passed = {*_DAYS, *_WORD.findall(players.lower()), subject.name.lower()}
    words = dict.fromkeys([*own, *_WORD.findall(" ".join(lines).lower())])
    found = [word for word in words if word in names and word not in passed]
    possessives = {f"{word}s" for word in found if not HISSES.search(word)}
    return [names[word] for word in found if word not in possessives]


def parts_of(session: Session, names: Iterable[str]) -> list[str]:
    """List the words of full names that name someone by themselves: Jonas, for Jonas Berg.

    Only English has a dictionary that tells them from the "The" of a title.
    """
    if not language_of(session).is_english:
        return []
    full = (name for name in names if name.istitle() and name.split()[1:])
    return [word for name in full for word in _WORD.findall(name) if not is_ordinary(word)]


def is_mid_sentence(found: re.Match[str]) -> bool:
    return bool(_MID_SENTENCE.search(found.string[max(0, found.start() - 8) : found.start()]))


def _with_capitals(text: str) -> Iterator[str]:
    """Yield the words that have a capital in the middle of a sentence. A title has none such."""
    words = list(_WORD.finditer(text))
    is_title = not any(found[1].islower() and len(found[1]) > len("the") for found in words)
    for found in words:
        if found[1].istitle() and is_mid_sentence(found) and not is_title:
            yield found[1]


def _singular(word: str, used: set[str]) -> str:
    """Read "toms" as Tom’s, if Tom is spoken of."""
    stem = word.removesuffix("s")
    return stem if stem in used and not is_ordinary(stem) else word
