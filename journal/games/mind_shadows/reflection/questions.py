"""The wording of every prompt after Mind Shadows.

A prompt quotes the players' cards. It never repeats the Shadow's name or words, never says where
anyone's emotions stood, and passes no verdict on a match that was not won.
"""

from journal.recap.reflection.asking import Questions
from journal.recap.reflection.steps import (
    FEELINGS,
    KEEP,
    PLAN,
    REAL_LIFE,
    STEP_OUT,
    THANKS,
    WHAT_HAPPENED,
)

_OWN_VOICE = "You can put that down now. Say something in your own voice."
_WISH = "What do you wish for next time?"

QUESTIONS = Questions(
    {
        STEP_OUT: {
            "voice": "{name}, you spoke for the Shadow. " + _OWN_VOICE,
            "voice/several": "{names}, you each spoke for a Shadow. " + _OWN_VOICE,
            "put-away": "Turn the Shadow’s card face down, and have a stretch.",
        },
        FEELINGS: {
            "won": "Together, you overcame {shadow}. How are you, now that it is quiet?",
            "lost": "The match is over, and you faced {shadow} together. How are you, right now?",
            "stopped": "You stopped the match, and that needs no reason. How are you, right now?",
            "unfinished": "The match can rest where it is. How are you, right now?",
        },
        WHAT_HAPPENED: {
            "recovery": "{name}, you ran out of Resistance, and were back {when}. What helped?",
            "recovery/card": (
                "{name}, you ran out of Resistance, and were back {when}, after {giver} played "
                "{words} What helped?"
            ),
            "breakdown": (
                "{name}, you ran out of Resistance {when}. What would have been good to hear then?"
            ),
            "last-card": "The match was won {when}, when {giver} played {words} What led up to it?",
            "peak": (
                "The Shadow was at its strongest {when}. Then {giver} played {words} "
                "What changed at the table?"
            ),
            "written": "{name}, you wrote this card: {words} Where did it come from?",
            "good-news": "Something good happened {when}: {words} What did it make room for?",
            "note": "A note on {card} says: {words} What made it worth writing down?",
            "swing": "The Shadow’s level fell by {amount} {when}. What was helping, just then?",
            "trail": "{name}, you earned a super power {when}. What had lifted you?",
            "worst": (
                "After the Shadow did its worst {when}, {giver} played {words} What was that like?"
            ),
        },
        THANKS: {
            "strength": "{giver} saw this in you, {name}: {words} What was it like to hear?",
            "support": "{giver} played this for you, {name}: {words} What would you say back?",
            "for-all": "{giver} played this for everyone: {words} What would you say back?",
        },
        REAL_LIFE: {
            "coping": "Your cards suggested these ways to cope. Is any of them worth trying?",
            "coping/gentle": (
                "A card can help without ending a Shadow. Is there one that you would like to try?"
            ),
        },
        PLAN: {
            "card-plan": (
                "One card said: {words} If you like, make a plan of it: “If …, then I will …”"
            ),
        },
        KEEP: {
            "keep-cards": "Which of the cards you wrote will you keep? " + _WISH,
            "trophy": "Is the Shadow a trophy for the shelf, or one to face again? " + _WISH,
            "shelve": (
                "The Shadow can wait on the shelf, or be put away. Nobody has to decide today. "
                + _WISH
            ),
        },
    }
)
