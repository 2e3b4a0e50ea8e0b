"""The bookkeeping of A Shadow Among Shadows, for Ana, Ben and Cy."""

from dataclasses import replace

import pytest

from journal.core.replay import replay
from tests.logs import SHIP, hints, play, remarks, session_of, state

ROOMS = "/room Bay\n/room Hold\n/room Lab"
RICH = "/set Ana tokens 5"


def tokens(*lines):
    return [player["tokens"] for player in state(SHIP, *lines)["players"].values()]


def ana(*lines):
    return state(SHIP, *lines)["players"]["Ana"]


def board(key, *lines):
    return state(SHIP, *lines)[key]


def done(player):
    return f"/fate {player}\n/clue {player} for {player}\n/solve {player} for {player}"


class TestSetUp:
    def test_the_board_before_play(self):
        fresh = {"tokens": 1, "mystery": "open", "fate_fulfilled": False, "alive": True}
        assert board("players") == dict.fromkeys(("Ana", "Ben", "Cy"), fresh)
        assert board("rooms") == {"Primary Airlock": "open"}
        assert board("answer_line") == [0, 0, 0, 0, 0]
        assert board("endgame") is None

    def test_a_later_card_replaces_an_earlier_one_but_authorities_add_up(self):
        cards = ("role: Cook", "role: Pilot", "authority: Dreams", "authority: Engines")
        crew = play(SHIP, *(f"/card Ana {card}" for card in cards)).board.crew
        assert crew[1].cards == {"role": "Pilot", "authority": "Dreams; Engines"}

    def test_dreams_and_the_creature_may_have_no_holder(self):
        table = play(SHIP, "/card Ben authority: Dreams").board
        assert table.holder_of("dreams").name == "Ben"
        assert table.holder_of("creature") is None

    @pytest.mark.parametrize("setting", ["tokens", "map"])
    def test_the_books_are_kept_while_a_part_is_switched_off(self, setting):
        assert play(SHIP).board.settings[setting] == "on"
        assert play(SHIP, f"/rule {setting} off").board.settings[setting] == "off"
        assert tokens(f"/rule {setting} off", "/fate Ana") == [2, 1, 1]


class TestScenes:
    def test_framing_goes_round_from_the_first_player(self):
        due = [board("next_framer", *["/scene"] * scenes) for scenes in range(4)]
        assert due == ["Ana", "Ben", "Cy", "Ana"]

    def test_framing_out_of_turn_is_hinted_at_and_goes_on_from_there(self):
        assert hints(SHIP, "/scene Ben") == ["It was Ana’s turn to frame."]
        assert board("next_framer", "/scene Ben") == "Cy"

    def test_a_dead_characters_player_keeps_their_turn_and_may_speak(self):
        assert hints(SHIP, "/death Ana", "/scene Ana", "/say Ana: I am cold.") == []

    def test_a_player_who_leaves_drops_out_of_the_order(self):
        assert board("next_framer", "/scene", "/leave Ben") == "Cy"

    def test_a_scene_lasts_until_the_next(self):
        steps = play(SHIP, "/scene in Bay present Ana, Cy", "Dust.", "/scene", "Rust.").steps
        assert [step.place.title for step in steps] == ["Scene 1 · Bay"] * 2 + ["Scene 2"] * 2

    @pytest.mark.parametrize("line", ["/scene in Bay", "/challenge Ben to Ana answer no"])
    def test_a_closed_room_is_reminded_of_and_never_enforced(self, line):
        lines = ("/scene in Bay", "/fate Cy close Bay", line)
        assert remarks(SHIP, *lines) == ["Bay is closed: failure here usually kills."]
        assert ana(*lines)["alive"]


class TestTheMap:
    @pytest.mark.parametrize("line", ["/room Hold from Bay", "/passage Bay to Hold"])
    def test_joining_uses_one_passage_of_each_room_once(self, line):
        rooms = play(SHIP, "/room Bay passages 3", "/room Hold passages 1", line, line).board.rooms
        assert [room.unexplored for room in rooms.values()] == [None, 2, 0]

    @pytest.mark.parametrize(
        ("log", "hint"),
        [
            ("/room Bay passages 0", "A room has 1 to 4 passages."),
            ("/room Bay passages 5", "A room has 1 to 4 passages."),
            ("\n".join(f"/room {n} from Bay" for n in "ABCDE"), "Bay leads to 5 rooms."),
            ("/room Bay from A passages 1\n/room B from Bay", "Bay has 1 passage, and now leads"),
            ("/passage Bay to Bay", "Bay cannot lead to itself."),
            ("/close Bay", "No closing was owed."),
            ("/fate Ana close Bay\n/fate Ben close Bay", "Bay is already closed."),
        ],
    )
    def test_a_hint(self, log, hint):
        (given,) = hints(SHIP, log)
        assert hint in given

    @pytest.mark.parametrize("line", ["/fate Ben", "/death Ben", "/solve Ana for Ben"])
    def test_the_owner_closes_a_room_or_owes_a_closing(self, line):
        assert board("closings_owed", ROOMS, line) == ["Ben"]
        assert board("closings_owed", ROOMS, line, "/close Bay") == []
        assert board("closings_owed", ROOMS, f"{line} close Bay") == []
        assert board("rooms", ROOMS, f"{line} close Bay")["Bay"] == "closed"

    def test_a_closing_settles_the_oldest_debt(self):
        assert board("closings_owed", ROOMS, "/fate Cy", "/fate Ana", "/close Bay") == ["Ana"]

    def test_naming_a_closed_room_leaves_the_closing_owed(self):
        assert board("closings_owed", "/fate Ana close Bay", "/fate Ben close Bay") == ["Ben"]

    def test_a_fate_fulfilled_by_dying_closes_two_rooms(self):
        assert board("closings_owed", ROOMS, "/fate Ana", "/death Ana") == ["Ana", "Ana"]

    def test_with_no_open_room_nothing_is_owed(self):
        lines = ("/fate Cy", "/fate Ana close Primary Airlock", "/death Ben")
        assert board("closings_owed", *lines) == []


class TestMysteriesAndFates:
    def test_only_the_first_clue_from_another_player_pays(self):
        assert tokens("/clue Ben for Ana", "/clue Cy for Ana") == [1, 2, 1]
        assert ana("/clue Ben for Ana")["mystery"] == "clued"

    def test_the_change_explains_itself(self):
        (change,) = play(SHIP, "/clue Cy for Ana").steps[0].changes
        assert str(change) == "Cy +1 token: first clue to Ana’s Mystery"

    def test_an_owners_clue_counts_and_leaves_the_token(self):
        assert ana("/clue Ana for Ana")["mystery"] == "clued"
        assert tokens("/clue Ana for Ana") == [1, 1, 1]
        assert tokens("/clue Ana for Ana", "/clue Ben for Ana") == [1, 2, 1]

    def test_one_clue_pays_for_each_card(self):
        assert tokens("/clue Cy for Ana, Ben, Cy, Ana") == [1, 1, 3]

    def test_voiding_a_clue_moves_its_token_to_the_next_giver(self):
        session = session_of(SHIP, "/clue Ben for Ana", "/clue Cy for Ana")
        session.records[0] = replace(session.records[0], voided=True)
        assert [member.tokens for member in replay(session).board.crew.values()] == [1, 1, 2]

    def test_solving_gives_the_owner_a_token_that_is_still_on_the_card(self):
        assert tokens("/clue Ana for Ana", "/solve Ben for Ana") == [2, 1, 1]
        assert tokens("/clue Cy for Ana", "/solve Ben for Ana") == [1, 1, 2]

    def test_solving_without_a_clue_applies_with_a_hint(self):
        assert hints(SHIP, "/solve Ben for Ana") == ["This Mystery has no clue yet."]
        assert ana("/solve Ben for Ana")["mystery"] == "solved"

    def test_a_dead_characters_mystery_can_be_solved(self):
        assert hints(SHIP, "/death Ana", "/clue Ben for Ana", "/solve Ben for Ana") == []

    def test_a_fate_pays_its_token_and_a_death_nothing(self):
        assert tokens("/fate Ana", "/death Ben") == [2, 1, 1]
        assert ana("/fate Ana")["fate_fulfilled"]
        assert not ana("/death Ana")["alive"]

    @pytest.mark.parametrize("line", ["/fate Ana", "/death Ana", "/solve Ben for Ana"])
    def test_a_repeat_changes_nothing(self, line):
        once = (SHIP, ROOMS, "/clue Ana for Ana", line)
        assert state(*once, f"{line} close Bay") == state(*once)
        assert "nothing changes" in hints(*once, line)[0]

    def test_a_late_clue_leaves_a_mystery_solved(self):
        assert state(SHIP, done("Ana"), "/clue Ben for Ana") == state(SHIP, done("Ana"))


@pytest.mark.parametrize("phrase", ["/harder", "/different"])
class TestRitualPhrases:
    @pytest.mark.parametrize(
        ("how", "expected"),
        [("", [1, 1]), ("offer", [0, 2]), ("refused", [2, 0]), ("offer refused", [2, 0])],
    )
    def test_the_tokens(self, phrase, how, expected):
        assert tokens(f"{phrase} Ana to Ben {how}")[:2] == expected

    def test_a_payer_stops_at_0_and_the_receiver_is_still_paid(self, phrase):
        lines = ("/set Ana tokens 0", f"{phrase} Ana to Ben offer")
        assert tokens(*lines) == [0, 2, 1]
        assert hints(SHIP, *lines) == ["Ana has 0 tokens and cannot pay 1, so stops at 0."]

    @pytest.mark.parametrize("then", ["/harder", "/different", "/detail", "/challenge"])
    def test_a_refused_narration_stands_until_something_else_is_told(self, phrase, then):
        refusal, again = f"{phrase} Ana to Ben refused", f"{then} Cy to Ben"
        assert "stands against every phrase" in hints(SHIP, refusal, again)[0]
        assert hints(SHIP, refusal, "/say Ben: Onward.", again) == []

    def test_it_is_said_to_another_player(self, phrase):
        assert hints(SHIP, f"{phrase} Ana to Ana") == ["A ritual phrase is said to another player."]


class TestTheAnswerLine:
    @pytest.mark.parametrize("line", ["/detail Ana to Ben", "/creature: Claw marks.", "/cut"])
    def test_what_costs_nothing(self, line):
        assert state(SHIP, line) == state(SHIP)

    def test_the_invoker_takes_a_token_and_slot_1_is_free(self):
        assert tokens("/challenge Ben to Ana") == [1, 2, 1]

    @pytest.mark.parametrize(
        ("pick", "held", "line"),
        [
            ("slot 2", 4, [1, 0, 0, 0, 0]),
            ("slot 5", 1, [1, 1, 1, 1, 0]),
            ("slot 4 skilled", 3, [1, 1, 0, 0, 0]),
            ("slot 4 skilled 1", 3, [0, 1, 1, 0, 0]),
            ("slot 1 skilled", 5, [0, 0, 0, 0, 0]),
        ],
    )
    def test_each_slot_that_is_passed_costs_a_token(self, pick, held, line):
        lines = (RICH, f"/challenge Ben to Ana {pick}")
        assert (ana(*lines)["tokens"], board("answer_line", *lines)) == (held, line)
        assert hints(SHIP, *lines) == []

    def test_the_picker_collects_and_the_cards_behind_slide_with_their_tokens(self):
        lying = [f"/set slot {slot} tokens {slot}" for slot in range(1, 6)]
        lines = (RICH, *lying, "/challenge Ben to Ana slot 3")
        assert ana(*lines)["tokens"] == 5 - 2 + 3
        assert board("answer_line", *lines) == [2, 3, 4, 5, 0]

    def test_a_player_who_cannot_pay_stops_at_0_and_the_slots_are_filled(self):
        assert ana("/challenge Ben to Ana slot 4")["tokens"] == 0
        assert board("answer_line", "/challenge Ben to Ana slot 4") == [1, 1, 1, 0, 0]

    @pytest.mark.parametrize(
        ("log", "hint"),
        [
            ("/challenge Ana to Ana", "Nobody challenges their own character."),
            ("/death Ana\n/challenge Ben to Ana", "Ana’s character is dead."),
            ("/challenge Ben to Ana slot 2 skilled 3", "Slot 3 is not passed on the way"),
        ],
    )
    def test_a_hint(self, log, hint):
        (given,) = hints(SHIP, log)
        assert hint in given

    def test_the_tables_count_wins_but_is_never_negative(self):
        assert tokens("/set Ana tokens 40", "/set Ben tokens -2") == [40, 0, 1]


class TestDreams:
    FALL = "/harder Ana to Ben offer"

    def test_a_dream_is_owed_once_for_each_fall(self):
        assert board("dreams_owed", self.FALL, self.FALL) == ["Ana"]
        assert board("dreams_owed", self.FALL, "/fate Ana", self.FALL) == ["Ana", "Ana"]
        assert board("dreams_owed", self.FALL, "/dream Ana") == []

    @pytest.mark.parametrize("line", ["/death Ana", "/endgame", "/leave Ana"])
    def test_none_is_owed_to_the_dead_or_absent_or_in_the_epilogue(self, line):
        assert board("dreams_owed", line, self.FALL) == []
        assert board("dreams_owed", self.FALL, line) == []

    def test_touching_0_while_picking_allows_a_glimpse(self):
        lines = ("/set slot 2 tokens 1", "/challenge Ben to Ana slot 2")
        assert "glimpse" in remarks(SHIP, *lines)[0]
        assert board("dreams_owed", *lines) == []

    def test_a_count_that_is_corrected_up_from_0_owes_none(self):
        assert board("dreams_owed", self.FALL, "/set Ana tokens 2") == []
        assert board("dreams_owed", self.FALL, "/fate Ana", "/set Ana tokens 2") == ["Ana"]

    def test_a_free_dream_does_not_settle_a_later_fall(self):
        assert hints(SHIP, "/dream Ana") == []
        assert board("dreams_owed", "/dream Ana", self.FALL) == ["Ana"]


class TestTheEnd:
    SEALED = "/room Primary Airlock passages 1\n/room Bay from Primary Airlock passages 1"
    CLOSED = "/fate Ben close Bay\n/fate Cy close Primary Airlock"

    @pytest.mark.parametrize(
        ("lines", "endgame"),
        [
            (["/death Ana", "/death Ben", "/death Cy"], "all-dead"),
            ([done("Ana"), done("Ben"), done("Cy")], "characters"),
            ([done("Ana"), done("Ben"), "/death Cy"], "characters"),
            ([done("Ana"), done("Ben"), "/leave Cy"], "characters"),
            ([SEALED, CLOSED], "rooms"),
            ([CLOSED, SEALED], "rooms"),
            (["/endgame"], "declared"),
        ],
    )
    def test_the_endgame_begins_at_once_and_stays(self, lines, endgame):
        assert board("endgame", *lines[:-1]) is None
        assert board("endgame", *lines) == endgame
        deaths = ("/death Ana", "/death Ben", "/death Cy")
        assert board("endgame", *lines, "/room Lab", *deaths) == endgame

    def test_of_two_conditions_the_earlier_one_names_it(self):
        start = (self.SEALED, "/death Ben close Bay")
        last = "close Primary Airlock"
        assert board("endgame", *start, done("Ana"), f"/death Cy {last}") == "characters"
        assert board("endgame", *start, "/death Cy", f"/death Ana {last}") == "all-dead"

    def test_an_unexplored_passage_keeps_the_game_going(self):
        lines = (self.SEALED, "/room Bay passages 2", self.CLOSED)
        assert board("endgame", *lines) is None
        assert remarks(SHIP, *lines) == ["Primary Airlock closes."]

    def test_with_passages_uncounted_the_journal_asks(self):
        assert board("endgame", self.CLOSED) is None
        assert "If no passage is unexplored" in remarks(SHIP, self.CLOSED)[-1]

    def test_there_are_no_epilogues_when_all_are_dead(self):
        assert play(SHIP, "/death Ana", "/death Ben", "/death Cy").board.finished

    def test_every_escape_comes_first_from_whoever_is_due_to_frame(self):
        table = play(SHIP, "/scene", "/death Cy", "/endgame").board
        due = [f"{kind} {member.name}" for kind, member in table.epilogues_due()]
        assert due == ["escape Ben", "escape Ana", "ending Ben", "ending Ana"]

    def test_only_those_who_escape_ask_for_an_ending(self):
        lines = (SHIP, "/death Cy", "/endgame", "/escape Ana answer no", "/escape Ben answer yes")
        assert not play(*lines).board.finished
        assert play(*lines, "/ending Ben answer yes").board.finished

    @pytest.mark.parametrize(
        ("answer", "alive"),
        [
            *((answer, True) for answer in ("yes", "yes-and", "yes-but", "perhaps", "no alive")),
            *((answer, False) for answer in ("no-but", "no", "no-and", "yes dead")),
        ],
    )
    def test_an_answer_that_starts_with_no_kills(self, answer, alive):
        assert ana("/endgame", f"/escape Ana answer {answer}")["alive"] is alive

    def test_epilogues_cost_as_usual_with_no_invoker_and_no_closing(self):
        lines = (RICH, "/endgame", "/escape Ana slot 3", "/ending Ana slot 4 answer no")
        assert tokens(*lines) == [0, 1, 1]
        assert ana(*lines)["alive"]
        assert board("closings_owed", "/endgame", "/escape Ana answer no") == []

    @pytest.mark.parametrize(
        ("log", "hint"),
        [
            (f"{SEALED}\n{CLOSED}\n/escape Ana answer yes", "Nobody escapes without their Fate"),
            ("/escape Ana", "The endgame has not begun."),
            ("/endgame\n/endgame", "The endgame has already begun."),
            ("/endgame\n/scene", "the epilogues are next"),
            ("/endgame\n/ending Ana", "Ana has not asked about escaping yet."),
            ("/endgame\n/escape Ana\n/escape Ana", "Ana has already asked this."),
            ("/endgame\n/escape Ana dead\n/ending Ana", "has no epilogue"),
            ("/leave Ana\n/leave Ana", "Ana has already left."),
        ],
    )
    def test_a_hint(self, log, hint):
        (given,) = hints(SHIP, log)
        assert hint in given


@pytest.mark.parametrize(
    ("second", "is_doubted"),
    [("Medbay", True), ("the Med-Bay", True), ("Med Bay", False), ("med bay 2", False)],
)
def test_a_second_spelling_of_a_room_is_pointed_out(second, is_doubted):
    given = hints(SHIP, "/scene in med bay", f"/scene in {second}")
    assert any("the same room as med bay" in hint for hint in given) == is_doubted
