"""What the table calls each character, so that the story need not always use the full name."""

import re
from collections import Counter

from journal.core.replay import Step
from journal.core.roster import Roster

# A word on its own in the middle of a sentence, where a capital letter marks a name. That leaves
# out "the Captain" and the title in "Captain Danfield".
_MID_SENTENCE = re.compile(r"(?<=[\w,;] )(?<!\b[Tt]he )([^\W\d]+)\b(?! [A-Z])")


def short_names(roster: Roster, steps: list[Step]) -> dict[int, str]:
    """The part of each name that the players use most, if it is no other character's too."""
    used = Counter(word for step in steps for word in _MID_SENTENCE.findall(step.entry.text))
    names = {player: roster.character(player) for player in roster.players}
    owners = Counter(word for name in names.values() for word in set(name.split()))
    for player, name in names.items():
        own = [word for word in name.split() if word.istitle() and used[word] and owners[word] == 1]
        names[player] = max(own, key=used.__getitem__, default=name)
    return names
