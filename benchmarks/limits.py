"""How long the readers take, and how much memory, on files at and past the limits.

Run `python -m benchmarks.limits`. Each file is read by `journal state`, and that process is
measured whole, start-up included. Needs Linux or macOS.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

SHIP = "/game among-shadows\n/player Ana\n/player Ben\n"
WORDS = "The outer door is already unlocked, and it’s warm. " * 19
TOLD = {"kind": "narrate", "text": WORDS}
SESSION = {"format": "shadow-journal", "version": 1, "game": "notes"}

FILES: dict[str, Callable[[], str]] = {
    "one line.txt": lambda: WORDS,
    "20 MB.txt": lambda: SHIP + f"/clue Ben for Ana: {WORDS}\n" * 20_000,
    "20 MB.json": lambda: json.dumps(
        SESSION | {"entries": [{"id": n + 1, "entry": TOLD} for n in range(20_000)]}
    ),
    "1 MB of prose.md": lambda: f"*Warm.* {WORDS}\n\n" * 1_000,
    "dense markup.md": lambda: f"{'[[[a]x' * 1_500}\n\n" * 16,
    "26 MB.txt": lambda: "x" * (26 * 1024 * 1024),
    "millions of lines.txt": lambda: "x\n" * 13_000_000,
    "last entry too long.txt": lambda: SHIP + f"{WORDS}\n" * 24_000 + "x" * 20_001,
    "millions of objects.json": lambda: '{"entries":[' + "{}," * 8_000_000,
}


def measure(path: Path) -> tuple[float, float, str]:
    """The seconds of CPU, the peak megabytes and the answer of a process that reads this file."""
    command = [sys.executable, "-m", "journal", "--data", str(path.parent), "state", str(path)]
    with tempfile.TemporaryFile() as errors:
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors) as reader:
            _, status, usage = os.wait4(reader.pid, 0)
        errors.seek(0)
        said = errors.read().decode().rpartition(f"{path.name}: ")[2]
    answer = said if status else "Read as plain lines." if "plain lines" in said else "Read."
    unit = 1 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6, answer.strip()


def write(path: Path) -> None:
    path.write_text(FILES[path.name](), encoding="utf-8")


def main() -> None:
    print(f"{'File':26} {'MB':>5} {'Seconds':>8} {'Peak MB':>8}  Answer")
    # A child's peak counts its parent's, so the large files are built in a process of their own.
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as writer:
        for path in (Path(folder, name) for name in FILES):
            writer.submit(write, path).result()
            seconds, peak, answer = measure(path)
            size = path.stat().st_size / 1e6
            print(f"{path.name:26} {size:5.1f} {seconds:8.2f} {peak:8.0f}  {answer}")


if __name__ == "__main__":
    main()
