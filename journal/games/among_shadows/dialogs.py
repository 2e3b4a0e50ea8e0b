"""What the buttons aboard the ship open. A device is offered only the entries that it may make."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from journal.core.entries import Entry, Join
from journal.core.replay import Played
from journal.core.screen import (
    Button,
    Buttons,
    Choice,
    Dialog,
    Fact,
    Fold,
    Link,
    Opener,
    Option,
    Part,
    Tap,
    Typed,
    Viewer,
    When,
    people,
    person,
    short_name,
)
from journal.core.text import counted, fold, listed, shorten
from journal.games.among_shadows import entries, rewordings
from journal.games.among_shadows.board import Board, Crew, Room
from journal.games.among_shadows.rules import MOST_PASSAGES
from journal.recap.language import language_of

ANSWERS: tuple[entries.Answer | None, ...] = (
    *("yes-and", "yes", "yes-but", "perhaps"),
    *("no-but", "no", "no-and", None),
)
MOST_SPEAKERS = 6
_QUOTED = 70
_SLIPS = {"fate": "Fate not met?", "solved": "Not solved?", "death": "Not dead?"}


class Dialogs:
    def __init__(self, played: Played[Board], viewer: Viewer) -> None:
        self.played, self.board, self.viewer = played, played.board, viewer
        self.roster, self.language = played.session.roster, language_of(played.session)
        self.everyone = [member.id for member in self.board.at_table]
        self.own = [p for p in self.everyone if viewer.is_secretary_or_host or p == viewer.player]
        """The players at the table for whom this device can enter something."""

    def all(self) -> Iterator[Dialog]:
        yield from self.scenes()
        yield from (self.new_room(), self.speech(), self.new_speaker(), self.phrase(), self.more())
        if self.board.closings_owed and self.viewer.is_secretary_or_host:
            yield self.closing()
        for member in self.board.crew.values():
            yield from (self.crew(member), self.clue(member))
            if self.own and not member.mystery.solved:
                yield self.solution(member)
            if self.offers_fate(member):
                yield self.fate(member)
            if self.offers_death(member):
                yield self.death(member)
            if self.challengers_of(member):
                yield self.challenge(member)
            if question := self.epilogue_of(member):
                yield self.epilogue(member, question)

    # What is on offer

    def offers_fate(self, member: Crew) -> bool:
        return member.id in self.own and not member.fate_fulfilled

    def offers_death(self, member: Crew) -> bool:
        return member.id in self.own and member.alive

    def challengers_of(self, member: Crew) -> list[int]:
        """Nobody challenges their own character."""
        if self.board.endgame or not (member.alive and member.takes_part):
            return []
        return [player for player in self.own if player != member.id]

    def epilogue_of(self, member: Crew) -> type[entries.Epilogue] | None:
        """The next of their two last questions."""
        if not self.board.endgame or not member.alive or member.id not in self.own:
            return None
        if not member.asked_escape:
            return entries.Escape
        return None if member.asked_ending else entries.Ending

    # Scenes

    def scenes(self) -> Iterator[Dialog]:
        """A crew that is split is first asked whose scene it is, so nobody moves by accident."""
        groups = self.board.groups
        if len(groups) < 2:
            yield self.scene("scene")
            return
        openers = [Opener("Everyone, together again", "scene-all")]
        yield self.scene("scene-all")
        for room, group in groups.items():
            names, where = (
                listed(short_name(self.roster, p) for p in group),
                self.roster.rooms.get(room or 0),
            )
            openers.insert(-1, Opener(names, f"scene-{group[0]}", note=where or ""))
            yield self.scene(f"scene-{group[0]}", room, group)
        yield Dialog("scene", "Whose scene is it?", (Buttons("", tuple(openers), 2),))

    def scene(self, name: str, origin: int | None = None, group: Sequence[int] = ()) -> Dialog:
        """`origin` is the room of the `group`, where the crew is split."""
        rooms = (
            Tap(room.name, (entries.Scene(room=room.id),), note=self._state_of(room))
            for room in self.board.rooms.values()
        )
        chooses = {"origin": origin} if origin else {}
        elsewhere = (
            Opener("A new room…", "new-room", chooses=chooses, weight="main"),
            Tap("Room not said", (entries.Scene(),), weight="quiet"),
        )
        parts = (
            *self._framing(1, group),
            Buttons("Where?", tuple(rooms), 3),
            Buttons("", elsewhere, 2),
            _heading(1),
        )
        return Dialog(name, f"Scene {len(self.board.scenes) + 1}", parts)

    def new_room(self) -> Dialog:
        """The room is typed, so the one that these entries name only holds its place."""
        name = Typed("Its name", "room-name", suggests="rooms", required=True)
        start = partial(Tap, "Start the scene there", weight="main")
        scene, room = entries.Scene(room=1), partial(entries.Room, room=1)
        if not (self.viewer.is_secretary_or_host and self.board.keeps_map):
            plain = (name, Buttons("", (start((scene,)),)), *self._framing(1), _heading(1))
            return Dialog("new-room", "A scene in a new room", plain)
        here = list(self.board.groups) if self.board.scenes else [1]
        rooms = (Option(r.name, r.id, [r.id] == here) for r in self.board.rooms.values())
        origins = (*rooms, Option("Not said", ""))
        counts = tuple(
            Tap(str(n), (room(passages=n), scene), spoken=counted(n, "passage"))
            for n in range(1, MOST_PASSAGES + 1)
        )
        parts = (
            name,
            Choice("Reached from", "origin", origins, required=True, columns=3, is_guess=True),
            Buttons("", (start((room(), scene)),)),
            Buttons("Or start it, and note its passages", counts, 4),
            *self._framing(2),
            _heading(2),
        )
        return Dialog("new-room", "A scene in a new room", parts)

    def _framing(self, nth: int, group: Sequence[int] = ()) -> tuple[Part, ...]:
        due = self.board.next_framer
        framers = people(self.roster, self.own, due.id if due else None)
        alive = people(self.roster, [member.id for member in self.board.living])
        living = tuple(replace(option, chosen=option.value in group) for option in alive)
        present = Choice(
            "Who is there",
            "present",
            living,
            nth=nth,
            several=True,
            required=bool(group),
            columns=3,
        )
        return (
            Choice(
                "Who frames", "framer", framers, nth=nth, required=True, columns=3, is_guess=True
            ),
            present if group else Fold("Split the crew", (present,)),
        )

    def closing(self) -> Dialog:
        debtor = self.board.closings_owed[0]
        rooms = tuple(
            Tap(room.name, (entries.Close(room=room.id),), can_wait=False)
            for room in self.board.open_rooms
        )
        title = f"{debtor.name} closes a room"
        return Dialog("close", title, (Buttons("Which one?", rooms, 3),), debtor.id)

    # Talk

    def speech(self) -> Dialog:
        others: list[Button] = [
            Tap(name, (entries.Say(speaker=name),)) for name in self._unplayed()[:MOST_SPEAKERS]
        ]
        others.append(Opener("Someone else…", "new-speaker", weight="quiet"))
        crew = tuple(
            person(self.roster, p.id, entries.Say(player=p.id), p.character)
            for p in map(self.roster.player, self.own)
        )
        parts = (Buttons("The crew", crew, 3), Buttons("Other characters", tuple(others), 3))
        return Dialog("say", "Who speaks?", parts)

    def new_speaker(self) -> Dialog:
        speak = Tap("They speak", (entries.Say(),), weight="main")
        parts = (Typed("Their name", "speaker", required=True), Buttons("", (speak,)))
        return Dialog("new-speaker", "Someone else speaks", parts)

    def _unplayed(self) -> list[str]:
        """Return the other characters, the last to appear first."""
        names: dict[str, str] = {}
        for step in reversed(self.played.steps):
            field = step.entry.names_person
            if field and field not in step.entry.private and (name := getattr(step.entry, field)):
                names.setdefault(fold(name), name)
        return list(names.values())

    def phrase(self) -> Dialog:
        if not self.own:
            away = Fact("", "You have left the table. Tap your name to come back.")
            return Dialog("phrase", "A ritual phrase", (away,))
        last = next(rewordings.told_in_scene(self.played.steps), None)
        telling = rewordings.tellers(last)[:1] if last else ()
        invokers = people(self.roster, self.own)
        narrators = people(self.roster, self.everyone, *telling)
        detail = Tap(self.language(entries.Detail.title), (entries.Detail(invoker=1, narrator=1),))
        parts: tuple[Part, ...] = (
            Choice("Who asks", "invoker", invokers, required=True, columns=3),
            Choice(
                "Who is narrating", "narrator", narrators, required=True, columns=3, is_guess=True
            ),
            Buttons("", (detail,)),
            self._revisions(entries.Harder, replaces=False),
            self._revisions(entries.Different, replaces=True),
            *self._words_to_replace(),
        )
        return Dialog("phrase", "A ritual phrase", parts)

    def _revisions(self, kind: type[entries.Revision], *, replaces: bool) -> Buttons:
        said = partial(kind, invoker=1, narrator=1)
        outcomes = {
            "Revised": said(replaces=replaces),
            "For a token": said(replaces=replaces, offer=True),
            "Refused": said(refused=True),
        }
        known = self.played.log[-1].record.id if self.played.log else 0
        taps = (
            Tap(
                label,
                (entry,),
                spoken=f"{kind.title}: {label}",
                after=known if entry.replaces else 0,
                can_wait=not entry.replaces,
            )
            for label, entry in outcomes.items()
            if self.board.keeps_tokens or not entry.offer
        )
        return Buttons(self.language(kind.title), tuple(taps), 3)

    def _words_to_replace(self) -> Iterator[Fact]:
        steps, _ = rewordings.revised(self.played.steps)
        for narrator in self.everyone:
            when = When("narrator", (narrator,))
            if old := rewordings.last_told_by(narrator, steps):
                words = "" if "text" in old.entry.private else old.entry.text
                quoted = f"“{shorten(words, _QUOTED)}”" if words else ""
                yield Fact(
                    "A different way replaces", quoted or old.entry.headline(self.roster), when=when
                )
            else:
                yield Fact("A different way replaces", "nothing: it is added.", when=when)

    def more(self) -> Dialog:
        buttons: list[Button] = [
            Tap("An event", (entries.Event(),)),
            Link("See the table", "table.play", {"previously": "on"}),
            Link("Any other entry", "table.choose_kind"),
        ]
        if self.viewer.is_secretary_or_host:
            buttons.append(Link("Add a late player", "setup.setup"))
            buttons.append(Link("Rename or merge rooms", "setup.setup", {"step": "rooms"}))
            if not self.board.endgame:
                buttons.append(Tap("Call the endgame", (entries.Endgame(),), weight="grave"))
        dreams = self._each("A dream for", lambda player: entries.Dream(player=player))
        return Dialog("more", "Something else", (dreams, Buttons("", tuple(buttons), 2)))

    # One character's moments

    def crew(self, member: Crew) -> Dialog:
        held = (Fact(card.capitalize(), text) for card, text in member.face_up.items() if text)
        parts: list[Part] = [*held, *self._danger(member)]
        buttons: list[Button] = []
        if self.viewer.is_secretary_or_host:
            own_cards: dict[str, str | int] = {"step": "crew", "player": member.id}
            buttons.append(Link("Name and cards", "setup.setup", own_cards))
        if self.board.keeps_tokens:
            why = {"why": member.gauge, "_anchor": "why"}
            buttons.append(Link(f"Why {counted(member.tokens, 'token')}?", "mending.numbers", why))
        if member.id in self.own:
            buttons.append(Tap("A dream", (entries.Dream(player=member.id),)))
            buttons.append(Tap("Leaves early", (entries.Leave(player=member.id),), weight="quiet"))
        elif not member.takes_part and self.viewer.may_write(back := Join(player=member.id)):
            buttons.append(Tap("Back at the table", (back,)))
        if self.offers_death(member):
            buttons.append(Opener("Death…", f"death-{member.id}", weight="grave"))
        buttons += self._mends(member, "fate", "death")
        return self._about(member, "crew", "{}", *parts, Buttons("", tuple(buttons), 2))

    def clue(self, member: Crew) -> Dialog:
        clues = tuple(
            Fact(
                self.roster.name(c.giver), "Private" if "text" in c.private else c.text or "A clue"
            )
            for c in member.mystery.clues
        )
        owners = people(self.roster, [*dict.fromkeys((member.id, *self.everyone))], member.id)
        several = Choice("A clue to", "owners", owners, several=True, required=True, columns=3)
        summary = "The clues so far; other Mysteries" if clues else "A clue to other Mysteries too"
        parts: list[Part] = [
            *self._card(member, "mystery"),
            self._each("Who gives a clue?", lambda p: entries.Clue(giver=p, owners=(member.id,))),
            Fold(summary, (*clues, several)),
        ]
        if self.own and not member.mystery.solved:
            solve = partial(Opener, dialog=f"solve-{member.id}", weight="quiet")
            solvers = tuple(
                solve(
                    p.label,
                    chooses={"solver": p.value},
                    player=p.player,
                    spoken=f"Solved by {p.spoken}",
                )
                for p in people(self.roster, self.own)
            )
            parts.append(Buttons("Or who solves it?", solvers, 3))
        if mends := self._mends(member, "solved"):
            parts.append(Buttons("", mends))
        return self._about(member, "clue", "The Mystery of {}", *parts)

    def solution(self, member: Crew) -> Dialog:
        solvers = people(self.roster, self.own)
        return self._about(
            member,
            "solve",
            "The Mystery of {} is solved",
            *self._card(member, "mystery"),
            Choice("Who solves it", "solver", solvers, required=True, columns=3),
            self._closes(entries.Solve(solver=member.id, owner=member.id)),
        )

    def fate(self, member: Crew) -> Dialog:
        parts: tuple[Part, ...] = (
            *self._card(member, "fate"),
            self._closes(entries.Fate(player=member.id)),
        )
        return self._about(member, "fate", "The Fate of {} is fulfilled", *parts)

    def death(self, member: Crew) -> Dialog:
        return self._about(
            member, "death", "{} dies", self._closes(entries.Death(player=member.id))
        )

    def challenge(self, member: Crew) -> Dialog:
        invokers = people(self.roster, self.challengers_of(member))
        typed = (
            Typed("Stakes", "stakes"),
            Typed("Question", "question"),
            Typed("The card’s extra detail", "detail", suggests="answer"),
        )
        pick: tuple[Part, ...] = (self._slots(), _skill()) if self.board.keeps_tokens else ()
        return self._about(
            member,
            "challenge",
            self.language("Not so easy for {name}"),
            *self._danger(member),
            Choice("Who says so", "invoker", invokers, required=True, columns=3),
            *pick,
            _answers("The answer", entries.Challenge(invoker=member.id, actor=member.id)),
            Fold("Stakes, question and detail", typed),
        )

    def epilogue(self, member: Crew, question: type[entries.Epilogue]) -> Dialog:
        parts: list[Part] = [self._slots()] if self.board.keeps_tokens else []
        legend = "The answer"
        if question is entries.Escape:
            if self.board.is_trapped(member):
                rule = "By the rulebook, nobody escapes without their Fate and their Mystery done."
                parts.insert(0, Fact("", rule, warns=True))
            fates = (
                Option("As answered", "", True),
                Option("Alive", "alive"),
                Option("Dead", "dead"),
            )
            says = Choice("The character is", "fate", fates, columns=3)
            parts.append(Fold("The table says otherwise", (says,)))
            legend += ". Without a no, they get out alive"
        parts.append(_answers(legend, question(player=member.id)))
        return self._about(member, "epilogue", self.language(question.wonders), *parts)

    # Parts

    def _about(self, member: Crew, name: str, title: str, *parts: Part) -> Dialog:
        character = self.roster.player(member.id).character
        who = f"{member.name} ({character})" if character else member.name
        return Dialog(f"{name}-{member.id}", title.format(who, name=who), parts, member.id)

    def _mends(self, member: Crew, *kinds: str) -> tuple[Link, ...]:
        """Ways to the entries of these moments, which may have been slips."""
        found = {kind: self._moments.get((kind, member.id)) for kind in kinds}
        return tuple(
            Link(_SLIPS[kind], "mending.entry", {"entry_id": entry, "_anchor": "mend"})
            for kind, entry in found.items()
            if entry and self.viewer.is_secretary_or_host
        )

    @cached_property
    def _moments(self) -> dict[tuple[str, int], int]:
        """The entry of each, by its kind and the player whose card or character it is about."""
        return {
            (moment.kind, moment.players[-1]): step.record.id
            for step in self.played.log
            for moment in step.moments
            if moment.kind in _SLIPS
        }

    def _each(self, legend: str, entry: Callable[[int], Entry]) -> Buttons:
        """A tap for each player for whom this device can enter something."""
        taps = (person(self.roster, p, entry(p)) for p in self.own)
        return Buttons(legend, tuple(taps), 3)

    def _card(self, member: Crew, card: str) -> Iterable[Fact]:
        text = member.face_up.get(card)
        return [Fact("", shorten(text, 2 * _QUOTED))] if text else []

    def _danger(self, member: Crew) -> Iterator[Fact]:
        room = self.board.room_of(member)
        if room and member.alive and self.board.keeps_map:
            usually = "closed: failure usually kills." if room.closed else "open: failure hurts."
            yield Fact("", f"{room.name} is {usually}", warns=room.closed)

    def _state_of(self, room: Room) -> str:
        return "closed" if room.closed and self.board.keeps_map else ""

    def _closes(self, entry: Entry) -> Buttons:
        rooms = self.board.open_rooms if self.board.keeps_map else []
        if not rooms:
            return Buttons("", (Tap("Save", (entry,), weight="main"),))
        taps = (Tap(room.name, (entry.model_copy(update={"close": room.id}),)) for room in rooms)
        later = Tap("Choose later", (entry,), weight="quiet")
        return Buttons("Which room closes?", (*taps, later), 3)

    def _slots(self) -> Choice:
        def slot(number: int, lying: int) -> Option:
            pays = [f"pay {number - 1}"] if number > 1 else []
            note = ", ".join([*pays, f"get {lying}"] if lying else pays) or "free"
            return Option(str(number), number, number == 1, note=note)

        slots = (slot(number, lying) for number, lying in enumerate(self.board.answer_line, 1))
        return Choice("Slot picked", "slot", tuple(slots), columns=entries.SLOTS)


def _heading(nth: int) -> Fold:
    prompt = Typed("The scene prompt", "prompt", nth=nth, suggests="scene prompt")
    return Fold("Add a prompt or a title", (prompt, Typed("Its title", "heading", nth=nth)))


def _skill() -> Choice:
    """Any slot that is passed can be the free one. Unless another is named, it is the last."""
    earlier = (
        Option(f"Skip slot {n}", n, when=When("slot", tuple(range(n + 2, entries.SLOTS + 1))))
        for n in range(1, entries.SLOTS - 1)
    )
    options = (Option("No", "", True), Option("Yes", 0), *earlier)
    return Choice("Skilled at this?", "skilled", options, columns=5)


def _answers(legend: str, entry: Entry) -> Buttons:
    taps = (
        Tap(
            answer.replace("-", ", ").capitalize() if answer else "Not said",
            (entry.model_copy(update={"answer": answer}),),
            weight="usual" if answer else "quiet",
            can_wait=not isinstance(entry, entries.Epilogue),
        )
        for answer in ANSWERS
    )
    return Buttons(legend, tuple(taps), 4)
