"""What the play screen of Mind Shadows offers, and what its taps store."""

import pytest

from journal.core.arguments import Effect
from journal.core.deck import DeckItem
from journal.core.screen import DeckCard, Opener
from journal.games.mind_shadows.screen import screen
from journal.service.access import HOST
from tests.logs import MATCH, TABLE, last_entry, play
from tests.rules.screens import after, forms

ANA, BEN, CY = 1, 2, 3
THREE = (TABLE, "/player Cy", "/rule positive-emotions calm", "/shadow emotion pain")
REFLECTIVE = (*THREE, "/rule reflective on")


def kept(text, *bars):
    effects = tuple(Effect(amount=-3, bar=bar) for bar in bars)
    return DeckCard(DeckItem("support", text, False, effects), f"k{len(text)}", "")


DECK = [kept("We walk.", "guilt"), kept("It is paper.", "pain"), kept("Tea.")]


def stores(played, posted, line):
    return after(played, posted).steps[-1].entry == last_entry(*THREE, line)


def test_a_tapped_bar_stays_its_owners_whoever_gives_the_card():
    played = play(*REFLECTIVE)
    shown = forms(played)
    bar = shown["players"].button("Cy: +3 Calm")
    felt = shown[bar.dialog]
    assert not any(option.when for option in felt.choice("target").options)
    posted = felt.post("+1 Joy", "+1 Calm", giver=ANA, feeling="Warm", **bar.chooses)
    assert stores(played, posted, '/support Ana to Cy +2 calm +1 joy feeling "Warm"')


def test_a_card_from_the_deck_is_split_in_the_reflective_mode():
    played = play(*REFLECTIVE)
    shown = forms(played, deck=DECK)
    points = ("−1 Fear", "+1 Joy", "−1 Fear")
    posted = shown["deck"].post("We walk.", *points, target=CY, feeling="Light")
    assert posted[0]["copy"] == [DECK[0].copy]
    assert stores(played, posted, '/support Ana to Cy -2 fear +1 joy feeling "Light"')
    against = shown["deck-aimed"].post("It is paper.", "The Shadow: −3 Pain")
    assert stores(played, against, "/support Ana to shadow -3 pain")


def test_a_card_from_the_deck_goes_where_its_effect_says():
    played = play(*THREE)
    shown = forms(played, deck=DECK)
    for posted, line in [
        (shown["deck"].post("We walk.", target=CY), "Cy -3 guilt"),
        (shown["deck"].post("It is paper.", target=CY), "shadow -3 pain"),
        (shown["deck-aimed"].post("Tea.", "Ben: +3 Joy"), "Ben +3 joy"),
    ]:
        assert stores(played, posted, f"/support Ana to {line}")


@pytest.mark.parametrize(
    ("gift", "label", "ticked"),
    [
        ("", "Another power", ["on"]),
        ("/gift Ben to Ana new", "The one that Ben wrote", []),
        ("/gift Ben to Ana new: Hums", "Hums", []),
        ("/gift Ben to Ana: Hums", "Hums", ["on"]),
    ],
)
def test_a_written_super_power_counts_towards_the_bonus_however_it_is_played(gift, label, ticked):
    played = play(*THREE, gift)
    posted = forms(played)["super"].post(label, "Ben: +5 Joy", new=ticked)
    assert after(played, posted).board.match.written == 1


def test_a_stopped_match_has_a_button_to_go_on():
    played = play(MATCH, "/attack Ana destruction fear", "/stop")
    resumed = after(played, forms(played)["board"].post("Go on with the match"))
    assert resumed.state() == play(MATCH, "/attack Ana destruction fear").state()
    assert screen(resumed, HOST).turn


def test_after_a_loss_the_next_shadow_asks_where_resistance_starts():
    played = play(MATCH, "/set Ana resistance 0", "/set Ben resistance 0", "/shadow emotion fear")
    board = after(played, forms(played)["board"].post("Start from 10")).board
    assert [match.outcome for match in board.matches] == ["lost", None]
    assert [player.resistance for player in board.at_table] == [10, 10]


def test_a_split_card_reminds_of_the_trail_and_announces_a_recovery(stored, client):
    split = '/support Ana to Ben +2 joy -1 fear feeling "Warm"'
    stored(MATCH, "/trail 13 resistance 1", "/set Ben joy 11", "/set Ben resistance 0", split)
    latest = client.get("/s/1").text.partition('id="latest"')[2].partition("</section>")[0]
    assert "passes 12 on the trail" in latest
    assert "Ben is back from the breakdown" in latest
    assert "+2 Joy" not in latest


def test_the_count_gives_each_reason_once():
    ends = ("/set Ana fear 0", "/set Ana anger 0", "/set Ana guilt 6", "/set Ben fear 0")
    tallies = screen(play(MATCH, *ends), HOST).turn.tallies
    assert [(tally.label, tally.note) for tally in tallies] == [
        ("Ana +1", "+2 for Fear and Anger at 0, −1 for Guilt at 6"),
        ("Ben +1", "for Fear at 0"),
    ]


@pytest.mark.parametrize("lines", [THREE, REFLECTIVE, (TABLE,), (MATCH, "/count", "/stop")])
def test_every_button_opens_a_dialog_that_is_there(lines):
    shown = forms(play(*lines), deck=DECK)
    openers = [b for form in shown.values() for b in form.buttons if isinstance(b, Opener)]
    assert openers
    assert {opener.dialog for opener in openers} <= shown.keys()
