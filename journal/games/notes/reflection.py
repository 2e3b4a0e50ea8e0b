"""What the reflection asks after any story game, and what a player takes home."""

from collections.abc import Iterator

from journal.core.replay import Played
from journal.core.topics import key_of
from journal.games.notes import entries
from journal.games.notes.board import CLOSED, OPENED, Board
from journal.recap.language import N_, language_of
from journal.recap.phrases import spread
from journal.recap.reflection.asking import Asker, Questions, moments, quotable, told
from journal.recap.reflection.steps import KEEP, STEP_OUT, WHAT_HAPPENED, Prompt, TakeHomeItem

QUESTIONS: Questions = {
    STEP_OUT: {"characters": N_("Say goodbye to {characters} for now, and say your own names.")},
    WHAT_HAPPENED: {
        "closed": N_("One thread was closed: {words} What had you expected?"),
        "said": N_("{name}, your character said: {words} What lay behind that?"),
        "did": N_("{name}, this was your character’s doing: {words} Would you choose it again?"),
        "event": N_("This happened: {words} What did it change for you?"),
    },
    KEEP: {"open": N_("One thread is still open: {words} What do you hope the answer is?")},
}
_MOST_TO_TAKE_HOME = 8


def prompts(played: Played[Board]) -> Iterator[Prompt]:
    """A thread is known by its number, and asked about at its last closing or else its opening."""
    ask, players = Asker(QUESTIONS, played), played.session.roster.players
    if characters := [player.character for player in players.values() if player.character]:
        yield ask("characters", characters=ask.language.listed(characters))
    marked = [step for kind in (OPENED, CLOSED) for step, _ in moments(played.steps, kind)]
    carried = [step for step in played.steps if step.entry.carried]
    about = {key_of(step.entry): step for step in (*carried, *marked)}
    for number, (key, case) in enumerate(played.board.cases.items(), 1):
        if key in about:
            name = "closed" if case.closed else "open"
            yield ask(name, number, about=about[key], words=case.opening.question)
    for name, kind in (("said", entries.Say), ("did", entries.Action)):
        latest = {e.player: s for s, e in quotable(played.steps, kind) if not e.speaker}
        for player in players:
            if step := latest.get(player):
                yield ask(name, player, about=step, to=player, words=step.entry.text)
    for step, event in [*quotable(played.steps, entries.Event)][-1:]:
        yield ask("event", about=step, words=event.text)


def take_home_items(played: Played[Board], player: int) -> Iterator[TakeHomeItem]:
    """Yield what a player's character said and did."""
    _ = language_of(played.session)
    character = played.session.roster.player(player).character or _("Your character")
    own = [
        step for step, entry in told(played.steps, entries.ByCharacter) if entry.player == player
    ]
    for step in spread(own, _MOST_TO_TAKE_HOME):
        scene = _("Scene {number}", number=step.place.number) if step.place.number else ""
        yield TakeHomeItem(character, step.entry.text, scene)
