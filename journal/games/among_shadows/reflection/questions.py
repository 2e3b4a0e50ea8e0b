"""The wording of every prompt after a game aboard the ship.

What befell a character never befell its player, and how a character died is never quoted.
"""

from journal.recap.reflection.asking import Questions
from journal.recap.reflection.steps import FEELINGS, REAL_LIFE, STEP_OUT, THANKS, WHAT_HAPPENED

_REMEMBERED = "What should they be remembered for?"
_TOWARDS = "What was it like to play towards it?"

QUESTIONS = Questions(
    {
        STEP_OUT: {
            "characters": (
                "Leave your character aboard. Say your own name, and one way in which you are "
                "not like them."
            ),
            "creature-holder": (
                "{name}, you had the last word on the Creature. You can put that down now. "
                "How was it?"
            ),
        },
        FEELINGS: {
            "ended": "The story is told, and the lights are on. How are you, right now?",
            "all-dead": (
                "None of the crew came home. That was the story, and you are all here. "
                "How are you, right now?"
            ),
            "unfinished": "The story can rest where it is, and nobody has to say why. How are you?",
        },
        WHAT_HAPPENED: {
            "death": "{name}, {character} died. " + _REMEMBERED,
            "death/no-escape": "{name}, {character} did not get out. " + _REMEMBERED,
            "death/several": "{characters} did not come home. What should each be remembered for?",
            "open-mystery": "{name}’s Mystery is still open: {words} What is your guess?",
            "solved": "{name}, your Mystery got this answer: {words} What had you imagined?",
            "fate": "{name}, {character} met their Fate. " + _TOWARDS,
            "fate/card": "{name}, {character} met their Fate: {words} " + _TOWARDS,
            "escape": "{name}, {character} got out. What did they leave behind?",
            "costly-pick": (
                "{name}, you reached far along the answer line {when}. What were you hoping for?"
            ),
            "bond": "This tied {characters} together: {words} What became of it?",
            "dream": "{name}, {character} dreamed: {words} How did it colour what came after?",
            "trace": "The Creature left this trace: {words} What did each of you picture?",
        },
        THANKS: {
            "first-clue": (
                "{giver} gave your Mystery its first clue, {name}. What did it open up for you?"
            ),
            "revision": (
                "{giver} said “{phrase}” {when}, and {name} went along. What did the story gain?"
            ),
        },
        REAL_LIFE: {"ending": "One story ended like this: {words} What stays with you?"},
    }
)
