"""The bookkeeping of Mind Shadows. Unless a test says otherwise, Ana and Ben face Pain."""

import pytest

from tests.logs import MATCH, TABLE, hints, play, remarks, state

THREE = TABLE + "/player Cy\n"
WIN = "/set shadow level 0"
WRITTEN = "/support Ana to Ben +3 joy new"


def bar(name, *lines):
    """One bar of each player."""
    players = state(*lines)["players"].values()
    return [player.get(name, player["emotions"].get(name)) for player in players]


def shadow(*lines):
    board = state(*lines)["shadow"]
    return board["level"], board["significance"]


class TestTheBoards:
    def test_at_the_start_the_shadows_emotion_is_absent(self):
        emotions = {"fear": 3, "anger": 3, "sorrow": 3, "guilt": 3, "joy": 0}
        assert state(MATCH)["players"]["Ana"] == {"resistance": 10, "emotions": emotions}
        assert (state(MATCH)["turn"], state(MATCH)["outcome"]) == (1, None)

    def test_the_shadow_starts_by_the_number_of_players_or_as_given(self):
        assert shadow(MATCH) == (13, 10)
        assert shadow(THREE, "/shadow emotion fear") == (16, 13)
        assert shadow(TABLE, "/shadow emotion fear level 7 significance 4") == (7, 4)

    def test_each_change_is_clamped_as_it_is_applied(self):
        up, down = "/attack Ben devastation fear", "/support Ana to Ben -3 fear"
        assert bar("fear", MATCH, up, down) == [3, 3]
        assert bar("fear", MATCH, down, down, up) == [3, 5]
        assert bar("fear", MATCH, "/set Ana fear 9", "/set Ben fear -1") == [6, 0]

    def test_a_bar_has_no_ceiling_until_its_maximum_is_set(self):
        high = ("/set Ana resistance 90", "/set shadow level 90", "/set shadow significance 90")
        maxima = ("/rule max-resistance 15", "/rule max-level 20", "/rule max-significance 14")
        assert (bar("resistance", MATCH, *high), shadow(MATCH, *high)) == ([90, 10], (90, 90))
        for lines in ((MATCH, *maxima, *high), (MATCH, *high, *maxima)):
            assert (bar("resistance", *lines), shadow(*lines)) == ([15, 10], (20, 14))
        assert shadow(MATCH, *maxima, "/rule max-level unset", *high) == (90, 14)

    def test_starting_values_are_clamped(self):
        lines = (TABLE, "/rule max-resistance 8", "/rule max-level 12", "/shadow emotion fear")
        assert (bar("resistance", *lines), shadow(*lines)) == ([8, 8], (12, 10))

    def test_the_positive_trail_has_no_end(self):
        assert bar("joy", MATCH, "/set Ana joy 500") == [500, 0]

    @pytest.mark.parametrize("names", ["hope calm pride", "Hope, Calm, Pride"])
    def test_the_other_positive_emotions_are_a_setting(self, names):
        lines = (MATCH, f"/rule positive-emotions {names}", "/support Ana to Ben +3 calm")
        assert (bar("calm", *lines), bar("pride", *lines), hints(*lines)) == ([0, 3], [0, 0], [])

    def test_an_unknown_emotion_is_taken_as_a_positive_one(self):
        lines = (MATCH, "/support Ana to Ben +3 hope", "/support Ana to Ben +3 hope")
        assert bar("hope", *lines) == [0, 6]
        assert hints(*lines) == ["“hope” is not a known emotion, so it is taken as a positive one."]

    def test_unknown_emotions_do_not_add_bars_without_end(self):
        lines = (MATCH, *(f"/set Ana e{n} 1" for n in range(30)), "/event positive more")
        assert len(play(*lines).board.positives) == 20
        assert "moves nothing" in hints(*lines)[-1]

    def test_shame_is_read_as_guilt(self):
        assert state(TABLE, "/shadow emotion Shame")["shadow"]["emotion"] == "guilt"
        lines = ("/attack Ana destruction shame", "/support Ana to Ben -3 shame")
        assert bar("guilt", MATCH, *lines) == [6, 0]

    def test_a_shadow_may_be_of_sorrow(self):
        assert bar("sorrow", TABLE, "/shadow emotion sorrow") == [None, None]

    def test_the_books_are_kept_while_the_bars_are_switched_off(self):
        assert play(MATCH, "/rule bars off").board.settings["bars"] == "off"
        assert bar("resistance", MATCH, "/rule bars off", "/event drain") == [9, 9]


class TestTheTrail:
    REWARD = "/trail 3 resistance 2 cards 1"
    UP = "/support Ana to Ben +3 joy"

    def test_it_gives_nothing_by_default(self):
        assert bar("resistance", MATCH, self.UP) == [10, 10]

    def test_a_position_gives_resistance_and_cards(self):
        assert bar("resistance", MATCH, self.REWARD, self.UP) == [10, 12]
        assert remarks(MATCH, self.REWARD, self.UP) == ["Ben draws 1 card on the trail."]

    def test_a_position_pays_once_for_each_marker_in_an_evening(self):
        again = (self.UP, "/set Ben joy 0", WIN, "/shadow emotion fear", self.UP)
        assert bar("resistance", MATCH, self.REWARD, *again) == [10, 12]
        other = "/support Ana to Ben +3 hope"
        assert bar("resistance", MATCH, self.REWARD, self.UP, other) == [10, 14]

    def test_a_correction_neither_earns_a_reward_nor_forfeits_one(self):
        assert bar("resistance", MATCH, self.REWARD, "/set Ben joy 4", self.UP) == [10, 10]
        slip = ("/set Ben joy 20", "/set Ben joy 2")
        assert bar("resistance", MATCH, self.REWARD, *slip, self.UP) == [10, 12]

    def test_passing_12_earns_a_super_power(self):
        assert remarks(MATCH, "/set Ben joy 9", self.UP) == []
        assert "a new super power" in remarks(MATCH, "/set Ben joy 10", self.UP)[0]


class TestWhereAnEffectLands:
    @pytest.mark.parametrize(
        ("line", "level"),
        [
            ("/attack Ana destruction pain", 16),
            ("/event negative pain", 15),
            ("/support Ana to Ben -3 pain", 10),
            ("/super Ana to all -4 pain", 9),
        ],
    )
    def test_the_shadows_emotion_moves_its_level_once(self, line, level):
        assert shadow(MATCH, line) == (level, 10)
        assert state(MATCH, line)["players"] == state(MATCH)["players"]

    def test_another_emotion_aimed_at_the_shadow_moves_nothing(self):
        assert play(MATCH, "/support Ana to shadow -3 fear").steps[-1].changes == []

    def test_a_card_may_lower_significance(self):
        assert shadow(MATCH, "/support Ana to shadow -3 significance") == (13, 7)

    @pytest.mark.parametrize(
        ("line", "name", "values"),
        [
            ("/event negative fear", "fear", [5, 5]),
            ("/event drain", "resistance", [9, 9]),
            ("/event boost", "resistance", [11, 11]),
            ("/event positive joy", "joy", [2, 2]),
            ("/attack Ben destruction fear", "fear", [3, 6]),
            ("/set Ben fear 0\n/attack Ben devastation fear", "fear", [3, 5]),
            ("/support Ana to Ben -3 fear", "fear", [3, 0]),
            ("/support Ana to Ben -1 fear +2 joy", "joy", [0, 2]),
            ("/super Ana to Ben +5 joy", "joy", [0, 5]),
            ("/super Ana to all +4 joy", "joy", [4, 4]),
        ],
    )
    def test_on_the_players(self, line, name, values):
        assert bar(name, MATCH, "/count", line) == values
        assert hints(MATCH, "/count", line) == []

    def test_the_other_rolls(self):
        assert shadow(MATCH, "/event significance") == (13, 11)
        assert state(MATCH, "/event gifts") == state(MATCH)

    def test_a_field_moves_nothing_until_its_effect_is_read_off(self):
        lines = (MATCH, "/field 1: Nobody came.", "/attack Ben field 1")
        assert bar("fear", *lines) == [3, 3]
        assert hints(*lines) == ["What does field 1 do? Until it is known, it moves nothing."]
        assert bar("fear", *lines, "/field 1 +1 fear", "/attack Ben field 1: Again.") == [3, 4]
        assert play(*lines, "/field 1 +1 fear").board.shadow.fields[1].text == "Nobody came."


class TestATurn:
    CARD = "/support Ana to Ben +3 joy"

    def test_the_steps_follow_each_other_with_no_roll_on_turn_1(self):
        turn = [*["/attack Ben destruction fear"] * 3, self.CARD, self.CARD]
        turn += [*["/support Ben to Ana +3 joy"] * 2, "/count", "/event boost"]
        steps = [play(MATCH, *turn[:played]).board.step for played in range(len(turn) + 1)]
        assert steps == [*["shadow"] * 3, *["players"] * 4, "count", "storyteller", "shadow"]

    def test_each_attack_may_name_another_target(self):
        lines = (MATCH, "/attack Ana destruction fear", "/attack Ben destruction fear")
        assert (bar("fear", *lines), hints(*lines)) == ([6, 6], [])

    @pytest.mark.parametrize(("resistance", "cards"), [(0, 0), (14, 2), (15, 3)])
    def test_how_many_cards_a_player_has(self, resistance, cards):
        lines = (MATCH, "/rule max-resistance 15", f"/set Ana resistance {resistance}")
        assert hints(*lines, *[self.CARD] * cards) == []
        assert len(hints(*lines, *[self.CARD] * (cards + 1))) == 1

    def test_a_player_in_a_breakdown_stays_in_the_game(self):
        lines = (MATCH, "/set Ana resistance 0", "/count", "/event boost", self.CARD)
        assert (state(*lines)["outcome"], hints(*lines)) == (None, [])

    def test_a_positive_event_follows_the_storytellers_board(self):
        lines = (MATCH, "/rule positive-emotions hope", "/roles storyteller Ben", "/count")
        assert hints(*lines, "/event positive hope") == []
        assert "leads on" in hints(*lines, "/set Ben joy 1", "/event positive hope")[0]

    def test_a_card_may_be_written_for_each_emotion_turn_and_player(self):
        others = ("/support Ana to Ben -3 fear new", "/support Ben to Ana +3 joy new")
        assert hints(MATCH, WRITTEN, *others, "/count", WRITTEN) == []

    @pytest.mark.parametrize(
        ("log", "hint"),
        [
            ("/event drain", "does not roll on the first turn"),
            ("/count\n/event drain\n/event boost", "has already rolled"),
            ("/count\n/event negative joy", "A negative event raises a negative emotion."),
            ("/attack Ana destruction fear\n" * 4, "has already acted three times"),
            (f"/attack Ana destruction fear\n{CARD}", "not targeted goes first"),
            ("/support Ana to Ana -3 fear", "for one other player"),
            ("/support Ana to all -3 fear", "for one other player"),
            ("/support Ana to Ben -2 fear", "moves 3 points"),
            ("/support Ana to Ben -3 joy", "never lowers a positive emotion"),
            ("/support Ana to Ben +1 fear +2 joy", "Points that are split"),
            ("/support Ana to shadow -3 fear", "Only Pain moves this Shadow’s level."),
            (f"{WRITTEN}\n{WRITTEN}", "at most one card for each emotion"),
            ("/super Ana to all +5 joy", "by 4 on everyone"),
            ("/super Ana to Ben +4 joy", "by 5 on one target"),
            ("/super Ana to Ben +5 joy: Calm\n" * 2, "A card is used once."),
            ("/gift Ana to Ana: Calm", "given by another player"),
            ("/field 1 +1 fear\n/field 1 +2 fear", "had another effect"),
            ("/set Ana pain 2", "Pain is the Shadow’s"),
            ("/player Cy\n/player Dee", "for two or three players"),
            ("/shadow emotion fear", "The last match had not ended."),
        ],
    )
    def test_a_hint(self, log, hint):
        (given,) = hints(MATCH, log)
        assert hint in given

    @pytest.mark.parametrize("line", [CARD, "/count", "/field 1", "/set shadow level 3"])
    def test_play_before_any_shadow(self, line):
        assert hints(TABLE, line)[0].startswith("There is no Shadow yet")


class TestTheCount:
    def test_negative_emotions_at_either_end(self):
        ends = ("/set Ana fear 0", "/set Ana anger 0", "/set Ben guilt 6", "/set Ben joy 6")
        assert bar("resistance", MATCH, *ends, "/count") == [12, 9]
        assert state(MATCH, "/count")["turn"] == 2

    def test_it_is_added_up_and_applied_once(self):
        ends = ("/set Ana fear 0", "/set Ana guilt 6")
        assert bar("resistance", MATCH, "/rule max-resistance 10", *ends, "/count") == [10, 10]

    def test_significance_at_its_maximum_costs_2(self):
        assert bar("resistance", MATCH, "/rule max-significance 10", "/count") == [8, 8]

    def test_a_level_at_its_maximum_adds_significance_afterwards(self):
        lines = (MATCH, "/rule max-level 13", "/rule max-significance 11", "/count")
        assert (shadow(*lines), bar("resistance", *lines)) == ((13, 11), [10, 10])

    def test_it_says_which_maxima_are_unset(self):
        (remark,) = remarks(MATCH, "/rule max-level 20", "/count")
        assert remark == "Counted with no highest value set for Resistance and Significance."

    @pytest.mark.parametrize(
        ("rule", "after_each_turn"),
        [
            ("", [10, 12, 12, 16]),
            ("/rule written-bonus each-four", [10, 12, 12, 16]),
            ("/rule written-bonus once", [10, 12, 12, 12]),
            ("/rule written-bonus every-turn", [10, 12, 14, 16]),
        ],
    )
    def test_the_bonus_for_written_cards(self, rule, after_each_turn):
        turns = [f"{WRITTEN}\n" * cards + "/count" for cards in (3, 1, 0, 8)]
        found = [bar("resistance", MATCH, rule, *turns[:turn]) for turn in (1, 2, 3, 4)]
        assert found == [[value, value] for value in after_each_turn]

    def test_a_written_super_power_counts_when_played_and_an_event_never(self):
        three = (MATCH, *[WRITTEN] * 3, "/gift Ana to Ben new: Calm", "/event positive joy: Sun.")
        assert bar("resistance", *three, "/count") == [10, 10]
        assert bar("resistance", *three, "/super Ben to Ana +5 joy new", "/count") == [12, 12]


def test_only_cards_go_on_the_pile_numbered_from_1_in_each_match():
    cards = {
        "/event drain": None,
        "/event negative fear": 1,
        "/event positive joy": 2,
        "/attack Ana field 1": None,
        "/attack Ana destruction fear": 3,
        "/attack Ana devastation fear": 4,
        '/support Ben to Ana -3 fear note "Kept."': 5,
        "/super Ben to Ana -5 fear": 6,
        "/count": None,
        "/shadow emotion fear": None,
        "/attack Ben destruction pain": 1,
    }
    assert [step.card for step in play(MATCH, *cards).steps[1:]] == list(cards.values())


class TestTheOutcome:
    LOSE = "/set Ana resistance 0\n/set Ben resistance 0"

    @pytest.mark.parametrize(
        ("log", "outcome"),
        [
            ("/set shadow level 3\n/support Ana to shadow -3 pain", "won"),
            ("/set shadow significance 0", "won"),
            (LOSE, "lost"),
            (f"{LOSE}\n{WIN}", "won"),
            ("/set Ana resistance 0", None),
            (f"{WIN}\n/set shadow level 2", None),
            (f"{LOSE}\n/set Ben resistance 1", None),
            ("/stop", "stopped"),
            ("/stop\n/count", None),
        ],
    )
    def test_it_follows_from_the_boards(self, log, outcome):
        assert state(MATCH, log)["outcome"] == outcome

    @pytest.mark.parametrize("end", [WIN, LOSE])
    def test_further_play_applies_with_a_hint(self, end):
        lines = (MATCH, end, "/attack Ana destruction fear")
        assert (hints(*lines), bar("fear", *lines)) == (["The match was already over."], [6, 3])

    def test_a_stop_before_the_first_shadow_does_not_end_its_match(self):
        assert state(TABLE, "/stop", "/shadow emotion fear")["outcome"] is None


class TestTheNextShadow:
    BEFORE = "/set Ana fear 5\n/set Ben fear 2\n/set Ben joy 4\n/set Ana resistance 7\n/count"

    @pytest.mark.parametrize(
        ("rule", "level"),
        [("", 17), ("/rule next-level sum", 17), ("/rule next-level highest", 15)],
    )
    def test_its_level_takes_over_the_players_values(self, rule, level):
        assert shadow(MATCH, self.BEFORE, WIN, rule, "/shadow emotion fear") == (level, 10)

    def test_for_three_players(self):
        assert shadow(THREE, "/shadow emotion pain", WIN, "/shadow emotion fear") == (13 + 9, 13)

    def test_the_same_emotion_adds_nothing_and_stays_off_the_boards(self):
        lines = (MATCH, WIN, "/shadow emotion pain")
        assert (shadow(*lines), bar("pain", *lines)) == ((10, 10), [None, None])

    def test_what_returns_and_what_carries_over(self):
        lines = (MATCH, self.BEFORE, WIN, "/shadow emotion fear")
        bars = [bar(name, *lines) for name in ("pain", "fear", "joy", "resistance")]
        assert bars == [[3, 3], [None, None], [0, 4], [7, 10]]
        assert (state(*lines)["turn"], state(*lines)["outcome"]) == (1, None)

    def test_written_cards_are_counted_afresh(self):
        lines = (MATCH, *[WRITTEN] * 3, WIN, "/shadow emotion fear", WRITTEN, "/count")
        assert bar("resistance", *lines) == [10, 10]

    def test_after_a_loss_it_waits_to_be_told_where_resistance_starts(self):
        lines = (MATCH, TestTheOutcome.LOSE, "/shadow emotion fear")
        assert play(*lines).board.match.needs_resistance
        played = play(*lines, "/set Ana resistance 10", "/set Ben resistance 10")
        assert [match.outcome for match in played.board.matches] == ["lost", None]
        assert [m.kind for step in played.steps for m in step.moments].count("lost") == 1
        assert state(*lines, "/count")["outcome"] == "lost"


class TestSlips:
    def test_a_corrected_maximum_gives_back_what_it_cut_off(self):
        slip, fix = "/rule max-level 2", "/rule max-level 20"
        assert shadow(MATCH, slip, fix) == shadow(TABLE, slip, "/shadow emotion fear", fix)
        assert shadow(MATCH, slip, fix) == (13, 10)
        slips = ("/rule max-resistance 1", "/rule max-resistance 8")
        assert bar("resistance", MATCH, *slips) == [8, 8]
        assert shadow(MATCH, slip, "/set shadow level 1", fix) == (1, 10)

    def test_a_corrected_positive_emotion_keeps_its_markers_and_loses_its_old_name(self):
        lines = (MATCH, "/rule positive-emotions hoep, calm, pride", "/support Ana to Ben +3 hoep")
        lines += ("/rule positive-emotions hope, calm", "/support Ana to Ben +3 hoep")
        assert play(*lines).board.positives == ["joy", "hope", "calm"]
        assert (bar("hope", *lines), bar("hoep", *lines)) == ([0, 6], [None, None])

    @pytest.mark.parametrize(
        "line",
        [
            "/attack Ana destruction {}",
            "/attack Ana devastation {}",
            "/event negative {}",
            "/field 1 +2 {}\n/attack Ana field 1",
            "/support Ana to shadow -3 {}",
        ],
    )
    def test_a_misspelt_negative_emotion_is_read_as_the_one_that_was_meant(self, line):
        slip, meant = ((MATCH, "/count", line.format(name)) for name in ("pian", "pain"))
        assert state(*slip) == state(*meant)
        assert "“pian” is read as Pain." in hints(*slip)

    def test_the_shadow_never_adds_a_positive_bar(self):
        lines = (MATCH, "/attack Ana destruction xyz")
        assert state(*lines)["players"] == state(MATCH)["players"]
        assert hints(*lines) == ["“xyz” is not a negative emotion, so it moves nothing."]

    def test_a_player_who_is_lifted_in_mid_turn_plays_their_cards(self):
        lines = (MATCH, "/trail 3 resistance 1", "/set Ben resistance 0")
        assert hints(*lines, "/support Ana to Ben +3 joy", "/support Ben to Ana +3 joy") == []

    def test_the_count_says_a_single_reasons_amount_once(self):
        (change,) = play(MATCH, "/set Ana fear 0", "/count").steps[-1].changes
        assert str(change) == "Ana +1 Resistance: for Fear at 0"

    def test_the_count_says_that_a_maximum_stopped_it(self):
        lines = (MATCH, "/rule max-resistance 10", "/set Ana fear 0", "/count")
        assert remarks(*lines)[0] == "Ana’s Resistance stops at 10, the end of its bar."


class TestALateJoiner:
    EARLIER = ("/shadow emotion pain", "/count", "/event drain", "/super Ana to all +4 joy")

    def test_nothing_earlier_changes(self):
        without, joined = play(TABLE, *self.EARLIER), play(THREE, *self.EARLIER, "/join Cy")
        assert [step.notes for step in joined.steps[:-1]] == [s.notes for s in without.steps]
        assert joined.state()["players"]["Cy"] == state(MATCH)["players"]["Ana"]

    def test_they_count_from_then_on(self):
        lines = (THREE, *self.EARLIER, "/join Cy", "/count", "/event drain")
        assert bar("resistance", *lines) == [8, 8, 9]
        assert shadow(*lines, WIN, "/shadow emotion pain") == (13, 13)
