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

    falls = dict.fromkeys(turn for step in steps for turn in turns(_, roster, step) if most)
    faces = cards.offered(steps)
    own = spread([face for face in faces if face.is_new], most)
    chosen = own + spread([face for face in faces if not face.is_new], most - len(own))
    quoted = joined(*(quotation(_, f.step, most=_LONGEST) for f in faces if f in chosen))
    return joined(
        (faced,),
        weave(_("They called it: {words}"), words=name) if name else (),
        *((turn,) for turn in falls),
        (_(OUTCOMES[match.outcome]),),
        weave(_("What they offered each other: {words}"), words=quoted) if quoted else (),
    )
