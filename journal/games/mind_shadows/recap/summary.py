"""An evening of Mind Shadows in short. A match is told without a verdict on the real thing."""

from collections.abc import Iterator

from journal.core.replay import Played, PlayedEntry
from journal.core.roster import Roster
from journal.games.mind_shadows import entries
from journal.games.mind_shadows.board import Board, Match
from journal.games.mind_shadows.recap import cards
from journal.games.mind_shadows.recap.subjects import stand_in
from journal.recap.language import N_, Language, language_of
from journal.recap.narrate import quotation, weave, words
from journal.recap.phrases import spread
from journal.recap.story import Runs, joined

OUTCOMES = {
    "won": N_("They won the match."),
    "lost": N_("The match ended with the Shadow still there."),
    "stopped": N_("They chose to stop the match there."),
    None: N_("The match is still open."),
}
_TURNS = {
    "breakdown": N_("{name} had no Resistance left."),
    "recovery": N_("{name} found some Resistance again."),
}
_LONGEST = 100


def turns(_: Language, roster: Roster, step: PlayedEntry) -> list[str]:
    """Say who broke down or came back with an entry."""
    moments = (moment for moment in step.moments if moment.kind in _TURNS)
    return [_(_TURNS[moment.kind], name=roster.name(moment.players[0])) for moment in moments]


def summarise(played: Played[Board]) -> Iterator[list[Runs]]:
    """Yield drafts that each quote fewer cards than the last."""
    matches = [match for match in played.board.matches if match.shadow or match.pile]
    if not matches:
        return
    for most in (5, 3, 2, 1, 0):
        yield [_match(played, match, most) for match in matches]
    yield [_match(played, matches[-1], 0)]


def _match(played: Played[Board], match: Match, most: int) -> Runs:
    _, roster = language_of(played.session), played.session.roster
    steps = played.by_part().get(match.number, [])
    names = [player.name for player in roster.players.values()] or [_("The group")]
    places = {"names": _.listed(names)}
    if emotion := match.shadow and match.shadow.card.emotion:
        faced = _.ngettext(
            "{names} faced a Shadow of {emotion}.",
            "{names} faced a Shadow of {emotion}.",
            len(names),
            emotion=cards.bar_names(_, [emotion]),
            **places,
        )
    else:
        faced = _.ngettext(
            "{names} faced a Shadow.", "{names} faced a Shadow.", len(names), **places
        )
    unnamed = _(stand_in(match.number, len(played.board.matches)))
    shadows = (s for s in steps if isinstance(s.entry, entries.Shadow) and s.entry.text != unnamed)
    name = joined(*(words(step, cited=True, most=_LONGEST) for step in shadows))

    worst = (s.entry for s in steps if isinstance(s.entry, entries.Attack))
    struck = [a.target for a in worst if a.field == entries.WORST and isinstance(a.target, int)]
    lows = [_("The Shadow did its worst to {name}.", name=roster.name(p)) for p in struck[:1]]
    lows += dict.fromkeys(turn for step in steps for turn in turns(_, roster, step))

    faces = cards.offered(steps) if most else []
    voice = match.shadow.card.voice if match.shadow else None
    won = [f for f in faces if f.giver and f.step.has_moment("won") and match.outcome == "won"][-1:]
    answers = [f for f in faces if f.is_new and voice and (f.giver, f.target) == (voice, "shadow")]
    answer = [face for face in answers if face not in won][-1:]
    rest = [face for face in faces if face not in won + answer]
    room = max(0, most - len(won + answer))
    own = spread([face for face in rest if face.is_new], room)
    chosen = own + spread([face for face in rest if not face.is_new], room - len(own))

    def quoting(sentence: str, which: list[cards.CardFace]) -> Runs:
        quoted = joined(*(quotation(_, f.step, most=_LONGEST) for f in faces if f in which))
        giver = roster.name(which[0].giver) if which and which[0].giver else ""
        return weave(sentence, giver=giver, words=quoted) if quoted else ()

    return joined(
        (faced,),
        weave(_("They called it: {words}"), words=name) if name else (),
        *((low,) for low in lows if most),
        quoting(_("What they offered each other: {words}"), chosen),
        quoting(_("{giver} answered the Shadow: {words}"), answer),
        (_(OUTCOMES[match.outcome]),),
        quoting(_("{giver} played the card that decided it: {words}"), won),
    )
