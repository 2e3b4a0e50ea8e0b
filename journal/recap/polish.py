"""The third stage: making hurried words fit to print. Nothing is stored.

Tidying gives a capital to begin, capitals for known names, a closing mark, and curly quotation
marks, by the rules of the session's language. No word is added, dropped or respelt.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest

from journal.core.photos import Photo
from journal.core.session import Session
from journal.recap.dictionary import is_ordinary
from journal.recap.language import ENGLISH, INNER_MARKS, N_, Language, language_of
from journal.recap.phrases import GAP, ends_a_sentence, mark_owed
from journal.recap.reflection.steps import Prompt
from journal.recap.story import (
    Block,
    Card,
    Checklist,
    Form,
    Passage,
    Photos,
    Prompts,
    RecapOptions,
    Runs,
    Section,
    Source,
    Words,
    plain,
    walk,
)

# A catalogue gives these in its own language. They are its rules for tidying.
_TITLES = N_("mr, mrs, ms, dr, prof")
_ABBREVIATIONS = N_("approx, etc, vs, st, no, ca, cf, incl, min, max")
_QUESTION_WORDS = N_("who, what, where, when, why, how, which, whose")
_QUESTION_VERBS = N_("is, are, was, were, do, does, did, can, will")
_CAPITAL_I = N_("i, I")
_QUESTION = N_("{words}?")

_MARKS = "“”„‘’‚«»‹›\"'*_"
_OPENING, _CLOSING = _MARKS + "(¿¡", _MARKS + ")"
_PARAGRAPH_BREAK = re.compile(r"(\n\s*\n)")
_TOKEN = re.compile(r"\S+")
_WORD = r"[^\W\d_]+"
_QUOTATION_MARK = re.compile("[\"']")
_LAST_SENTENCE = re.compile(rf"(.*[.!?]\s+|)([{_MARKS}]*)(.*)", re.DOTALL)


class Polisher:
    def __init__(self, tidier: "Tidier | None", replacements: Mapping[int, int]) -> None:
        """Without a tidier, words stay as they were typed.

        `replacements` are those of `Game.replacements`: words that took the place of an entry's
        are stored in another, and must be edited there.
        """
        self._tidier = tidier
        self._stored_in = {Source(old): Source(new) for new, old in replacements.items()}

    def blocks(self, blocks: Iterable[Block]) -> None:
        """Polish these blocks and all within them, where they are."""
        for block in walk(blocks):
            match block:
                case Section(source=Source()):
                    block.title = self.text(block.title, "title")
                case Passage():
                    self._passage(block)
                case Card() | Checklist():
                    for row in block.rows:
                        row.runs = self.runs(row.runs)
                    if isinstance(block, Card):
                        block.title = self.runs(block.title)
                case Photos():
                    block.photos = [*map(self._photo, block.photos)]
                case Prompts():
                    block.prompts = [*map(self.prompt, block.prompts)]

    def text(self, text: str, form: Form = "sentence") -> str:
        return self._tidier.text(text, form) if self._tidier else text

    def prompt(self, prompt: Prompt) -> Prompt:
        """Tidy what a prompt quotes, and its choices."""
        text = self._tidier.quotation(prompt.text, prompt.quote) if self._tidier else prompt.text
        return replace(prompt, text=text, choices=tuple(map(self.text, prompt.choices)))

    def runs(self, runs: Runs) -> Runs:
        """Where another sentence follows words that have no closing mark, a stop is added."""
        polished: list[str | Words] = []
        for run, following in zip_longest(runs, runs[1:]):
            if isinstance(run, str):
                polished.append(run)
                continue
            text = self.text(run.text, run.form)
            source = run.source and self._stored_in.get(run.source, run.source)
            polished.append(replace(run, text=text, source=source))
            is_open = run.form in ("sentence", "question") and not ends_a_sentence(text)
            polished += ["."] * (is_open and following == " " and not self._tidier)
        return tuple(polished)

    def _passage(self, passage: Passage) -> None:
        """Lines that have no closing mark would be misread if they ran together."""
        passage.label = self.runs(passage.label)
        passage.photos = tuple(map(self._photo, passage.photos))
        for line in passage.lines:
            line.runs, line.speaker = self.runs(line.runs), self.text(line.speaker, "title")
        told = [plain(line.runs) for line in passage.lines if line.runs]
        passage.flows &= all(map(ends_a_sentence, told[:-1]))

    def _photo(self, photo: Photo) -> Photo:
        return photo.model_copy(update={"caption": self.text(photo.caption, "title")})


def tidier_for(session: Session, options: RecapOptions) -> "Tidier | None":
    """Return the tidier of a session's words, or None if they print as they were typed."""
    if options.as_typed or not language_of(session).has_rules:
        return None
    players = (name for p in session.roster.players.values() for name in (p.name, p.character))
    people = (getattr(e, e.names_person) for e in session.entries() if e.names_person)
    return Tidier(players, people, language_of(session))


def with_tidy_names(session: Session, tidier: "Tidier | None") -> Session:
    """Tidy the title, players and rooms, which the journal's own sentences and pictures hold."""
    if not tidier:
        return session
    roster = session.roster
    players = {
        p.id: replace(p, name=tidier.name(p.name), character=tidier.name(p.character))
        for p in roster.players.values()
    }
    rooms = {room: tidier.text(name, "title") for room, name in roster.rooms.items()}
    roster = replace(roster, players=players, rooms=rooms)
    return replace(session, title=tidier.text(session.title, "title"), roster=roster)


class Tidier:
    def __init__(
        self, players: Iterable[str] = (), people: Iterable[str] = (), _: Language = ENGLISH
    ) -> None:
        """`players` are the names of players and characters.

        `people` are those of the others in the story, which may be descriptions: "a cold voice".
        Only the English dictionary can tell a name from a word, so elsewhere names stay as typed.
        """
        self._language, self._titles = _, _(_TITLES).split(", ")
        self._abbreviations = {*self._titles, *_(_ABBREVIATIONS).split(", ")}
        self._capitals = dict([_(_CAPITAL_I).split(", ")])
        self._marks = {'"': _.quoted("|").split("|"), "'": _(INNER_MARKS, words="|").split("|")}
        who, verb = (
            "|".join(map(re.escape, _(each).split(", ")))
            for each in (_QUESTION_WORDS, _QUESTION_VERBS)
        )
        self._asks = {
            "question": re.compile(rf"\W*(?:(?:{who})s?|{verb})\b", re.I),
            "speech": re.compile(rf"\W*(?:{who})(?:’?s|\s+(?:{verb}))\b", re.I),
        }
        names = [*players, *filter(self._is_a_name, people)] if _.is_english else []
        self._names = {name.lower(): name for each in names for name in self._spellings(each)}
        longest_first = sorted(self._names, key=len, reverse=True)
        known = "|".join(map(re.escape, longest_first)) or r"(?!)"
        titled = rf"(?:({'|'.join(self._titles)})(\.? ))?"
        self._known = re.compile(rf"(?<![\w/@.’'-]){titled}({known})(?![\w@/]|\.\w)")

    def text(self, text: str, form: Form = "sentence") -> str:
        parts = _PARAGRAPH_BREAK.split(self._curled(self._known.sub(self._named, text)))
        for index in range(0, len(parts), 2):
            begins = bool(index) or form != "phrase"
            parts[index] = self._with_capitals(parts[index], begins=begins)
            if form not in ("title", "phrase"):
                parts[index] = self._closed(parts[index], form)
        return "".join(parts)

    def quotation(self, sentence: str, quote: str) -> str:
        """Tidy the words that one of the journal's sentences has in quotation marks."""
        quoted = self._language.quoted(quote)
        return sentence.replace(quoted, self.text(quoted, "title"), 1)

    def name(self, name: str) -> str:
        """A player's or a character's name that was typed without any capital gets them."""
        return " ".join(map(self._capitalised, name.split(" "))) if name.islower() else name

    def _named(self, found: re.Match[str]) -> str:
        title, gap, name = found.groups(default="")
        return self._capitalised(title) + gap + self._names[name]

    def _capitalised(self, word: str) -> str:
        """A letter whose capital is another spelling, as ß has SS, is left as it is."""
        first = word[:1]
        capital = first.title()
        is_same_letter = len(capital) == 1 and capital.lower() == first
        has_capital = is_same_letter and not "\u10d0" <= first <= "\u10ff"
        return self._capitals.get(first, capital) + word[1:] if has_capital else word

    def _is_a_name(self, called: str) -> bool:
        words = called.split()
        if not words:
            return False
        return (
            len(words) == 1 or words[-1].istitle() or words[0].lower().rstrip(".") in self._titles
        )

    def _spellings(self, name: str) -> Iterator[str]:
        """The whole name and each of its words, as far as they cannot be ordinary words."""
        name = self.name(name.strip())
        for part in (name, *re.findall(_WORD, name)):
            is_spelt_alike = len(part.lower()) == len(part) > 1
            is_a_title = part.lower() in self._titles
            if is_spelt_alike and not (part.islower() or is_a_title or is_ordinary(part)):
                yield part

    def _curled(self, text: str) -> str:
        """A mark after a number means feet or inches and stays, unless it closes a quotation."""
        is_open, marks = dict.fromkeys("\"'", False), self._marks
        if (
            text.startswith(marks['"'][0]) and marks['"'][1] not in text[1:-2]
        ):  # all is one quotation
            marks = dict.fromkeys(marks, marks["'"])

        def curl(found: re.Match[str]) -> str:
            mark, start = found[0], found.start()
            before, after = text[start - 1 : start], text[start + 1 : start + 2]
            opens = (not before or before.isspace() or before in "([—–“‘„«\"'*_") and after.strip()
            if opens and not is_open[mark] and (mark == '"' or text.find("'", start + 1) > 0):
                is_open[mark] = True
                return marks[mark][0]
            if before.isdigit() and not is_open[mark] and not after.isalpha():
                return mark
            if mark == "'" and (after.isalpha() or not is_open[mark]):
                return "’"
            is_open[mark] = False
            return marks[mark][1]

        return _QUOTATION_MARK.sub(curl, text)

    def _with_capitals(self, paragraph: str, *, begins: bool) -> str:
        """A capital for each sentence. An address, or a word like iPhone, keeps its spelling."""

        def capital(found: re.Match[str]) -> str:
            nonlocal begins
            token = found[0]
            word = token.lstrip(_OPENING)
            gets_one = begins and word.islower() and not re.search(r"[/@\\]|\w\.\w", word)
            tidied = token.removesuffix(word) + self._capitalised(word) if gets_one else token
            begins = self._ends_a_sentence(word)
            return tidied

        return _TOKEN.sub(capital, paragraph)

    def _ends_a_sentence(self, word: str) -> bool:
        if word.endswith(("!", "?")):
            return True
        stem = word.removesuffix(".").lower()
        is_short_for = len(stem) < 2 or "." in stem or stem.isdigit() or stem in self._abbreviations
        return word.endswith(".") and not is_short_for

    def _closed(self, paragraph: str, form: Form) -> str:
        """Only after a digit, or a letter of a script with capitals: others close differently."""
        _, text, (opening, closing) = self._language, paragraph.rstrip(), self._marks['"']
        last = text.rstrip(_CLOSING)[-1:]
        if not (text.endswith(GAP) or last.isdigit() or last.lower() != last.upper()):
            return paragraph
        is_quoted = text.endswith(closing) and (form == "speech" or text.startswith(opening))
        inner = text.removesuffix(closing) if is_quoted else text
        before, marks, sentence = _LAST_SENTENCE.findall(inner)[0]
        if owed := mark_owed(sentence):
            sentence += owed
        elif form in self._asks and self._asks[form].match(sentence):
            sentence = _(_QUESTION, words=sentence)
        elif is_quoted and _.quoted(".").endswith("."):
            return f"{text}.{paragraph[len(text) :]}"
        else:
            sentence += "."
        return f"{before}{marks}{sentence}{paragraph[len(inner) :]}"
