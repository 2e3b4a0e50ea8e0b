"""Finding the slips of hurried English: shorthand, lost apostrophes, typos and names.

Only what can mean nothing else is sure, since a dictionary would "mend" names into words.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING
from zlib import crc32

from journal.core.entries import Reflection
from journal.core.session import Session
from journal.recap.dictionary import is_ordinary
from journal.recap.language import language_of
from journal.recap.story import Source

if TYPE_CHECKING:
    from spellchecker import SpellChecker


def _pairs(listed: str) -> dict[str, str]:
    return dict(pair.strip().split(" ", 1) for pair in listed.split(","))


def _contractions(listed: str) -> dict[str, str]:
    return {word.replace("'", "").lower(): word for word in listed.split()}


_SURE = _pairs(
    """w with, w/ with, w/o without, u you, smth something, sth something, smthng something,
    smn someone, sb somebody, smb somebody, some1 someone, sum1 someone, every1 everyone,
    evry1 everyone, any1 anyone, no1 no one, b4 before, bc because, b/c because, bcs because,
    bcos because, cuz because, coz because, abt about, ppl people, pls please, plz please,
    rly really, thru through, tho though, altho although, tmrw tomorrow, tmr tomorrow,
    2moro tomorrow, 2day today, 2nite tonight, tonite tonight, wknd weekend, urself yourself,
    idk I don't know, sry sorry, thx thanks, ty thank you, btw by the way, shd should, cld could,
    wld would, nvr never, msg message, msgs messages, probs probably, prolly probably,
    appt appointment, bday birthday, alot a lot, i I, i'm I'm, i'll I'll, i've I've, i'd I'd"""
) | _contractions(
    """don't doesn't didn't isn't aren't wasn't weren't hasn't haven't hadn't couldn't wouldn't
    shouldn't mustn't needn't ain't can't won't you'll you're you've you'd they're they've they'll
    they'd we've I've I'm he's she's he'd that's there's here's who's what's where's it'll it'd
    that'll could've would've should've must've everyone's nobody's someone's something's
    everything's nothing's"""
)
_LIKELY = _pairs(
    """ur your, urs yours, r are, n and, y why, b be, c see, k OK, prob probably, def definitely,
    mins minutes, hrs hours, yrs years, yr year, wk week, wks weeks, nite night, cos because,
    rn right now, bf boyfriend, gf girlfriend, ofc of course, atm at the moment, tbh to be honest,
    teh the, hte the, adn and, nad and, yuo you, hsi his, hre her, wsa was, nto not, fo of, ot to"""
)
_AS_A_VERB = r"(?:\w+ing|a|an|the|not|no|so|too|just|still|all|only|in|on|been|ok|okay|fine|\w+ed)"
_PLAIN_VERB = r"(?:be|go|do|get|come|call|bring|help|make|take|try|stay|tell|see|never|just|have)"
_BY_NEXT_WORD = {
    "its": ("it's", _AS_A_VERB),
    "ur": ("you're", _AS_A_VERB),
    "ill": ("I'll", r"\w+"),
    "id": ("I'd", rf"(?:{_PLAIN_VERB}|like|rather|love)"),
    "lets": ("let's", _PLAIN_VERB),
    "well": ("we'll", _PLAIN_VERB),
    "hell": ("he'll", _PLAIN_VERB),
    "shell": ("she'll", _PLAIN_VERB),
}
"""Ordinary words that may be slips, each with what must follow it."""
_BEFORE_A_NOUN = re.compile(
    r"(?:\b(?:the|a|an|his|her|their|my|your|is|was|feels?|fell|letter|thieves'?)|\d) *\Z", re.I
)
_ALSO_NOUNS = ("cant", "wont", "ill", "id", "bc", "ty", "sb")
_WORD = re.compile(r"(?<![\w'’/@#\\.+&=-])(?:[wb]/[oc]?(?= )|\w+(?:['’]\w+)?(?![\w/@-]|\.\w))")
_BRITISH = (("our", "or"), ("is", "iz"), ("ys", "yz"), ("tre", "ter"), ("ence", "ense"))
"""The list of ordinary words is American."""
_SHORTEST_TYPO = 4
_CONTEXT = 40


@dataclass(frozen=True, slots=True)
class Offer:
    source: Source
    start: int
    typed: str
    offered: str
    is_sure: bool
    before: str
    after: str

    @property
    def key(self) -> str:
        """Names the offer without its words. It changes when they do."""
        digest = crc32(f"{self.typed} {self.offered}".encode())
        return f"{self.source.entry}.{self.source.field}.{self.start}.{digest:08x}"


def offers(session: Session) -> list[Offer]:
    """List the slips in the words that the story prints. Private words are not read."""
    if not language_of(session).is_english:
        return []
    texts = {
        Source(record.id, field): text
        for record in session.records
        if not (record.voided or record.entry.omitted)
        for field, text in record.entry.words().items()
        if field not in record.entry.private
        if not (isinstance(record.entry, Reflection) and field == "question")
    }
    reader = _Reader(session, texts.values())
    return [offer for source, text in texts.items() for offer in reader.read(source, text)]


def mended(text: str, taken: Iterable[Offer]) -> str:
    """Return a text with these of its offers taken."""
    for offer in sorted(taken, key=lambda offer: -offer.start):
        text = text[: offer.start] + offer.offered + text[offer.start + len(offer.typed) :]
    return text


class _Reader:
    def __init__(self, session: Session, texts: Iterable[str]) -> None:
        roster = session.roster
        names = [name for p in roster.players.values() for name in (p.name, p.character)]
        names += (getattr(e, e.names_person) for e in session.entries() if e.names_person)
        self._names = {word.lower() for name in names for word in _WORD.findall(name)}
        self._characters = {word.lower() for name in names for word in name.split()[-1:]}
        self._rooms = {word.lower() for room in roster.rooms.values() for word in room.split()}
        self._uses = Counter(word.lower() for text in texts for word in _WORD.findall(text))

    def read(self, source: Source, text: str) -> Iterator[Offer]:
        for found in _WORD.finditer(text):
            start, end, typed = found.start(), found.end(), found[0]
            before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
            offered, is_sure = self._mend(typed, before, after)
            offered = offered[:1].upper() + offered[1:] if typed[0].isupper() else offered
            if offered and offered != typed:
                yield Offer(source, start, typed, offered, is_sure, before, after)

    def _mend(self, typed: str, before: str, after: str) -> tuple[str, bool]:
        """Return what a word may have been meant as, if anything, and whether that is sure."""
        word, is_noun = typed.lower().replace("’", "'"), _BEFORE_A_NOUN.search(before)
        is_name_like = not typed.islower() and (typed.isupper() or before.strip()[-1:].isalnum())
        if word in self._names:
            is_untidied = typed.islower() and word in self._characters and is_ordinary(word)
            return typed.capitalize() if is_untidied and not is_noun else "", False
        if is_name_like or (is_noun and (len(word) == 1 or word in _ALSO_NOUNS) and word != "i"):
            return ("with", False) if typed == "w" else ("", False)
        if word in _SURE:
            is_a_letter = word == "w" and not re.match(r" \w", after)
            return _SURE[word], not is_a_letter and (typed.islower() or "'" in _SURE[word])
        meant, follows = _BY_NEXT_WORD.get(word, ("", "(?!)"))
        if re.match(rf" {follows}\b", after, re.IGNORECASE):
            return meant, False
        return _LIKELY.get(word) or self._respelt(typed), False

    def _respelt(self, word: str) -> str:
        if not (word.isalpha() and word.isascii() and word.islower()) or word in self._rooms:
            return ""
        if word.endswith("s") and word[:-1] in self._characters and not is_ordinary(word):
            return f"{word[:-1].capitalize()}'s"
        if is_ordinary(word) or any(is_ordinary(word.replace(*pair)) for pair in _BRITISH):
            return ""
        if self._uses[word] > 1 and len(word) > 2:
            return word.capitalize()
        if len(word) < _SHORTEST_TYPO or word in _speller():
            return ""
        near = filter(is_ordinary, sorted(_speller().candidates(word) or ()))
        return max(near, key=_speller().__getitem__, default="")


@cache
def _speller() -> "SpellChecker":
    """Load the frequencies that choose among near words. They count names as words."""
    from spellchecker import SpellChecker

    return SpellChecker(distance=1)
