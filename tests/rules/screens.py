"""Reading a game's screen, and tapping on it, with no browser."""

import re
from dataclasses import dataclass, replace
from html import unescape

from journal.core.game import game_of
from journal.core.replay import replay
from journal.core.screen import Buttons, Choice, Dialog, Picks, Tap, Typed, unfolded
from journal.core.session import Record
from journal.notation.fields import last, read_fields
from journal.notation.forms import field_name, new_entries, tap_value, unpacked
from journal.service.access import HOST
from journal.web.controls import button


@dataclass
class Form:
    """A dialog, or a part of the board, with what a finger can do in it."""

    dialog: Dialog

    def parts(self, kind):
        return [part for part in unfolded(self.dialog.parts) if isinstance(part, kind)]

    def choice(self, field):
        return next(choice for choice in self.parts(Choice) if choice.field == field)

    @property
    def buttons(self):
        return [each for group in self.parts(Buttons) for each in group.buttons]

    def button(self, label):
        return next(each for each in self.buttons if label in (each.label, each.spoken))

    def html(self, tap):
        return button(tap, asked=self.dialog.asked)

    def post(self, tap, *picked, **given):
        """The fields of each entry that a tap sends. A choice stays, unless it is `given`."""
        tap = tap if isinstance(tap, Tap) else self.button(tap)
        sent = [("tap", unescape(re.search(r' value="([^"]*)"', self.html(tap))[1]))]
        for part in self.parts(Choice | Typed):
            usual = [option.value for option in getattr(part, "options", ()) if option.chosen]
            values = given.get(part.field, usual)
            values = values if isinstance(values, list) else [values]
            sent += [(field_name(part.field, part.nth), str(value)) for value in values]
        for picks, name in zip(self.parts(Picks), picked, strict=True):
            pick = next(each for _, row in picks.rows for each in row if each.spoken == name)
            sent.insert(-1, ("tap-pick", tap_value(pick.entry, without=pick.without)))
        return new_entries(unpacked([*sent[1:], sent[0]]))


def forms(played, viewer=HOST, deck=()):
    """Every form of the play screen, by its id."""
    shown = game_of(played.session).screen(played, viewer)
    board = {"leads": ([], [each for lead in shown.leads for each in lead.buttons])}
    if turn := getattr(shown, "turn", None):
        rows = (shown.shadow, *shown.players)
        board |= {
            "story": ([], [*turn.rolls, turn.more]),
            "shadow": ([turn.target], turn.actions),
            "players": (
                [turn.giver, turn.new],
                [*turn.cards, *(b.plays for r in rows for b in r.bars)],
            ),
            "count": ([], turn.counting),
        }
    elif hasattr(shown, "interlude"):
        board["board"] = ([], shown.interlude.buttons)
    else:
        cells = (each for row in shown.rows for each in (row.name, *row.cells))
        board["board"] = ([], [*shown.actions, *cells])
    dialogs = [
        Dialog(name, "", (*choices, Buttons("", tuple(filter(None, buttons)))))
        for name, (choices, buttons) in board.items()
    ]
    dialogs += shown.dialogs(deck)
    return {dialog.id: Form(dialog) for dialog in dialogs}


def after(played, posted):
    """The game with these posted entries at its end."""
    session = replace(played.session, roster=played.session.roster.copy())
    for fields in posted:
        entry = read_fields(session.game.kinds[last(fields, "kind")], fields, session.roster, 0)
        session.records = [*session.records, Record(len(session.records) + 1, entry)]
    return replay(session)
