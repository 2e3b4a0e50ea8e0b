"""For each question that a game can ask: a few lines of a log, and the prompt that they give."""

from tests.logs import MATCH, SHIP, TABLE

FELL = MATCH + "/count\n/set Ben resistance 0\n"
WON = MATCH + "/set shadow level 3\n/support Ben to shadow -3 pain: We name it.\n"
LOST = FELL + "/set Ana resistance 0\n"
WALK = MATCH + "/support Ana to Ben -3 fear new: We walk.\n"

MIND_SHADOWS = {
    "voice": (
        MATCH,
        "Ana, you spoke for the Shadow. You can put that down now. "
        "Say something in your own voice.",
    ),
    "voice/several": (
        WON + "/shadow emotion fear voice Ben",
        "Ana and Ben, you each spoke for a Shadow. You can put that down now. "
        "Say something in your own voice.",
    ),
    "put-away": (
        TABLE + "/shadow emotion fear",
        "Turn the Shadow’s card face down, and have a stretch.",
    ),
    "won": (WON, "Together, you won the match. How are you, now that it is quiet?"),
    "lost": (LOST, "The match is over, and you faced the Shadow together. How are you, right now?"),
    "stopped": (
        MATCH + "/stop",
        "You stopped the match, and that needs no reason. How are you, right now?",
    ),
    "unfinished": (MATCH, "The match can rest where it is. How are you, right now?"),
    "breakdown": (
        FELL,
        "Ben, you ran out of Resistance. What would have been good to hear then?",
    ),
    "recovery": (
        FELL + "/event boost",
        "Ben, you ran out of Resistance, and came back. What helped?",
    ),
    "recovery/card": (
        FELL + "/support Ana to Ben -3 fear: I stay\n/event boost",
        "Ben, you ran out of Resistance, and came back after Ana played “I stay”. What helped?",
    ),
    "last-card": (
        WON,
        "The match was won when Ben played “We name it.” What led up to it?",
    ),
    "peak": (
        MATCH + "/attack Ben destruction pain\n/support Ana to Ben -3 fear: I stay.",
        "When the Shadow was at its strongest, Ana played “I stay.” What changed at the table?",
    ),
    "written": (WALK, "Ana, you wrote this card: “We walk.” Where did it come from?"),
    "good-news": (
        MATCH + "/count\n/event positive joy: A letter comes.",
        "Something good happened: “A letter comes.” What did it make room for?",
    ),
    "note": (
        MATCH + '/support Ana to Ben -3 fear note "We all laughed"',
        "A note on one card says: “We all laughed”. What made it worth writing down?",
    ),
    "swing": (
        WON + "/shadow emotion fear\n/count\n/super Ana to shadow -5 fear",
        "The Shadow’s level fell by 5 in turn 2. What was helping, just then?",
    ),
    "trail": (
        MATCH + "/set Ben joy 11\n/support Ana to Ben +3 joy",
        "Ben, you earned a super power. What had lifted you?",
    ),
    "worst": (
        MATCH + "/attack Ben field 4\n/support Ana to Ben -3 fear: I stay.",
        "After the Shadow did its worst, Ana played “I stay.” What was that like?",
    ),
    "strength": (
        MATCH + "/gift Ben to Ana: Patient",
        "Ben saw this in you, Ana: “Patient”. What was it like to hear?",
    ),
    "support": (WALK, "Ana played this for you, Ben: “We walk.” What would you say back?"),
    "for-all": (
        MATCH + "/super Ben to all -4 fear: Calm",
        "Ben played this for everyone: “Calm”. What would you say back?",
    ),
    "coping": (WON, "Your cards suggested these ways to cope. Is any of them worth trying?"),
    "coping/gentle": (
        WALK + "/stop",
        "A card can help without ending a Shadow. Is there one that you would like to try?",
    ),
    "card-plan": (
        WON,
        "One card said: “We name it.” If you like, make a plan of it: “If …, then I will …”",
    ),
    "keep-cards": (
        WALK,
        "Which of the cards you wrote will you keep? What do you wish for next time?",
    ),
    "trophy": (
        WON,
        "Is the Shadow a trophy for the shelf, or one to face again? "
        "What do you wish for next time?",
    ),
    "shelve": (
        LOST,
        "The Shadow can wait on the shelf, or be put away. Nobody has to decide today. "
        "What do you wish for next time?",
    ),
}

CREW = SHIP + "/player Dee: Juno\n/scene\n"
ALONE = "/game among-shadows\n/player Ana\n/endgame\n"

AMONG_SHADOWS = {
    "characters": (
        SHIP,
        "Leave your character aboard. Say your own name, and one way in which you are not "
        "like them.",
    ),
    "creature-holder": (
        SHIP + "/card Ben authority: The Creature",
        "Ben, you had the last word on the Creature. You can put that down now. How was it?",
    ),
    "ended": (
        ALONE + "/escape Ana answer yes\n/ending Ana",
        "The story is told, and the lights are on. How are you, right now?",
    ),
    "all-dead": (
        SHIP + "/death Ana\n/death Ben\n/death Cy",
        "None of the crew came home. That was the story, and you are all here. "
        "How are you, right now?",
    ),
    "unfinished": (CREW, "The story can rest where it is, and nobody has to say why. How are you?"),
    "death": (
        CREW + "/death Dee: Never quoted.",
        "Dee, your character died. What should they be remembered for?",
    ),
    "death/no-escape": (
        ALONE + "/escape Ana answer no",
        "Ana, your character did not get out. What should they be remembered for?",
    ),
    "death/several": (
        CREW + "/death Dee\n/death Ben",
        "Ben and Dee, your characters did not come home. What should each be remembered for?",
    ),
    "open-mystery": (
        SHIP + "/card Cy mystery: Why so warm?",
        "Cy’s Mystery is still open: “Why so warm?” What is your guess?",
    ),
    "solved": (
        CREW + "/solve Ana for Ben: An egg.",
        "Ben, your Mystery got this answer: “An egg.” What had you imagined?",
    ),
    "fate": (
        CREW + "/fate Dee",
        "Dee, your character met their Fate. What was it like to play towards it?",
    ),
    "fate/card": (
        CREW + "/card Ana fate: You will stay.\n/fate Ana",
        "Ana, your character met their Fate: “You will stay.” What was it like to play towards it?",
    ),
    "escape": (
        ALONE + "/escape Ana answer yes-but",
        "Ana, your character got out. What did they leave behind?",
    ),
    "costly-pick": (
        CREW + "/challenge Ana to Ben slot 3",
        "Ben, you once reached far along the answer line. What were you hoping for?",
    ),
    "bond": (
        CREW + "/bond Dee with Cy: An old debt.",
        "Dee and Cy, this tied your characters together: “An old debt.” What became of it?",
    ),
    "dream": (
        CREW + "/dream Dee: Snow, falling up.",
        "Dee, your character dreamed: “Snow, falling up.” How did it colour what came after?",
    ),
    "trace": (
        CREW + "/creature: A warm chair.",
        "The Creature left this trace: “A warm chair.” What did each of you picture?",
    ),
    "first-clue": (
        CREW + "/clue Cy for Ana",
        "Cy gave your Mystery its first clue, Ana. What did it open up for you?",
    ),
    "revision": (
        CREW + "/harder Ana to Ben",
        "Ana asked for a change, and Ben went along. What did the story gain?",
    ),
    "ending": (
        ALONE + "/ending Ana: She keeps bees.",
        "One story ended like this: “She keeps bees.” What stays with you?",
    ),
}


def forms(game):
    """A game's questions by name. Those about the paper pile have tests of their own."""
    named = (each for step in game.QUESTIONS.values() for each in step.items())
    return {name: form for name, form in named if not name.startswith("pile-")}
