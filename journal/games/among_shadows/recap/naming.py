"""What the table calls each character, so that the story need not always use the full name."""

import re
from collections import Counter

from journal.core.replay import PlayedEntry
from journal.core.roster import Roster

# A word that stands by itself, unlike "the Captain" or the title in "Captain Danfield".
_ALONE = r"(?<!\b[Tt]he )\b([^\W\d]+)\b(?! [A-Z])"
_MID_SENTENCE = r"(?<=[\w,;] )"


def short_names(roster: Roster, steps: list[PlayedEntry]) -> dict[int, str]:
    """The part of each name that the players use most, if it is no other character's too.

    Any word can start a sentence with a capital, so there only a name's last word counts.
    """
    told = "\n".join(step.entry.text for step in steps)
    anywhere = Counter(re.findall(_ALONE, told))
    mid_sentence = Counter(re.findall(_MID_SENTENCE + _ALONE, told))
    names = {player: roster.character(player) for player in roster.players}
    owners = Counter(word for name in names.values() for word in set(name.split()))
    for player, name in names.items():
        *first, last = name.split()
        uses = {word: mid_sentence[word] for word in first} | {last: anywhere[last]}
        own = [word for word in uses if uses[word] and word.istitle() and owners[word] == 1]
        names[player] = max(own, key=anywhere.__getitem__, default=name)
    return names
