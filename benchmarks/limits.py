"""How long the readers take, and how much memory, on files at and past the limits.

Run `python -m benchmarks.limits [logs] [notes] [photos]`. A log or a note is read by `journal
state`, and a photo by `pictures.prepare`. Each process is measured whole, start-up included. Needs
Linux or macOS.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import click

from benchmarks import large_photos
from journal.core import limits

FULL = limits.FILE_BYTES - 1000
SHIP = "/game among-shadows\n/player Ana\n/player Ben\n"
MOVES = (
    "/scene in Cargo Bay: {}",
    "/clue Ben for Ana: {}",
    "/challenge Ben to Ana slot 2 answer yes-but: {}",
    "{}",
)
SENTENCE = "The outer door is already unlocked, and it’s warm. "
ROOMS = "".join(f"\n/room Cabin {n}" for n in range(limits.ROOMS))


def log(lines: Iterable[str]) -> str:
    return SHIP + "\n".join(lines)


def game(entries: int, words: str) -> str:
    return log(move.format(words) for move in islice(cycle(MOVES), entries))


def session(entries: Iterable[str]) -> str:
    records = ",".join(f'{{"id":{n},"entry":{entry}}}' for n, entry in enumerate(entries, 1))
    return f'{{"format":"shadow-journal","version":1,"game":"notes","entries":[{records}]}}'


def told(words: str) -> str:
    return json.dumps({"kind": "narrate", "text": words}, ensure_ascii=False)


def filled(piece: str) -> str:
    return piece * (FULL // len(piece.encode()))


FILES: dict[str, Callable[[], str]] = {
    "one line.txt": lambda: SENTENCE,
    "20,000 entries.txt": lambda: game(20_000, SENTENCE),
    "20,000 entries.json": lambda: session([told(SENTENCE)] * 20_000),
    "20 MB.txt": lambda: game(20_000, SENTENCE * 19),
    "20 MB.json": lambda: session([told(SENTENCE * 19)] * 20_000),
    "20 MB with emoji.txt": lambda: game(20_000, SENTENCE * 19 + "🌒"),
    "20 MB with emoji.json": lambda: session([told(SENTENCE * 19 + "🌒")] * 20_000),
    "25,000 unknown kinds.txt": lambda: log(f"/clew{n} Ana" for n in range(limits.ENTRIES)),
    "26 MB.txt": lambda: "x" * (26 * 1024 * 1024),
    "one huge line.txt": lambda: filled("x"),
    "one huge line, then an emoji.txt": lambda: filled("x") + "🌒",
    "millions of tiny lines.txt": lambda: filled("x\n"),
    "millions of blank lines.txt": lambda: filled("\n") + "x",
    "millions of unknown lines.txt": lambda: log([filled("/clew\n")]),
    "millions of set-up lines.txt": lambda: log([filled("/player Ana\n")]),
    "last entry too long.txt": lambda: game(24_000, SENTENCE * 19) + "\n" + "x" * 20_001,
    "last room one too many.txt": lambda: game(24_000, SENTENCE * 19) + ROOMS,
    "last room too many, with emoji.txt": lambda: game(24_000, SENTENCE * 19 + "🌒") + ROOMS,
    "a million stray values.json": lambda: session(
        ['{"kind":[' + '"twenty-three characters",' * (limits.JSON_VALUES - 100) + "0]}"]
    ),
    "one huge string.json": lambda: session([told(filled("x"))]),
    "millions of numbers.json": lambda: f'{{"entries":[{filled("0,")}0]}}',
    "millions of objects.json": lambda: f'{{"entries":[{filled("{},")}0]}}',
    "millions of keys.json": lambda: "{" + "".join(f'"{n}":0,' for n in range(2_000_000)),
    "deep nesting.json": lambda: '{"entries":' + filled("["),
    "100,000 entries.json": lambda: session([told(SENTENCE * 3)] * 100_000),
    "last entry too long.json": lambda: session(
        [told(SENTENCE * 19)] * 24_000 + [told("x" * 20_001)]
    ),
    "long title, with emoji.json": lambda: session([told(SENTENCE * 19 + "🌒")] * 24_000).replace(
        "{", f'{{"title":"{SENTENCE * 10}",', 1
    ),
}
NOTES: dict[str, Callable[[], str]] = {
    "prose at the limit.md": lambda: f"*Warm.* {SENTENCE * 5}\n\n" * 3_700,
    "20 MB.md": lambda: f"{SENTENCE * 19}\n" * 20_000,
    "open links.md": lambda: f"{'![a](' * 2_000}\n\n" * 99,
    "open brackets.md": lambda: f"{'[[[a]x' * 1_500}\n\n" * 16,
    "emphasis.md": lambda: f"{'*a*_b_' * 1_500}\n\n" * 4,
    "deep lists.md": lambda: f"{'- ' * 15}a\n" * 1_400,
    "empty cells.md": lambda: ("|a" * 50 + "\n" + "|-" * 50 + "\n" + "a\n" * 1_000) * 20,
}
READ_A_PHOTO = """
import sys
from journal.core import errors, pictures
try:
    pictures.prepare(open(sys.argv[1], "rb"))
except errors.JournalError as refusal:
    sys.exit(str(refusal))
"""


def measure(path: Path, *arguments: str) -> tuple[float, float, str]:
    """The seconds of CPU, the peak megabytes and the answer of a process that reads this file."""
    command = [sys.executable, *arguments, str(path)]
    with tempfile.TemporaryFile() as errors:
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors) as reader:
            _, status, usage = os.wait4(reader.pid, 0)
        errors.seek(0)
        said = errors.read().decode().rpartition(f"{path.name}: ")[2]
    answer = said if status else "Read as plain lines." if "plain lines" in said else "Read."
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6, answer.strip()


def write(folder: Path, name: str) -> list[Path]:
    (folder / name).write_text((FILES | NOTES)[name](), encoding="utf-8")
    return [folder / name]


PARTS: dict[str, Iterable[str]] = {"logs": FILES, "notes": NOTES, "photos": large_photos.FORMATS}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Measure these parts, or else all."""
    print(f"{'File':34} {'MB':>5} {'Seconds':>8} {'Peak MB':>8}  Answer")
    # A child's peak counts its parent's, so the large files are built in a process of their own.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as writer:
        state = ("-m", "journal", "--data", folder, "state")
        for part in parts or PARTS:
            make = large_photos.write if part == "photos" else write
            reader = ("-c", READ_A_PHOTO) if part == "photos" else state
            for name in PARTS[part]:
                for path in writer.submit(make, Path(folder), name).result():
                    seconds, peak, answer = measure(path, *reader)
                    size = path.stat().st_size / 1e6
                    print(f"{path.name:34} {size:5.1f} {seconds:8.2f} {peak:8.0f}  {answer}")
                    path.unlink()


if __name__ == "__main__":
    main()
