"""Timing several things in turn, and the line that reports them."""

import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

Work = Callable[[], object]


def milliseconds(work: Work) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def in_turn(rounds: int, *works: Work) -> list[float]:
    """The median of each. They take turns, so that whatever else the machine does hits them all."""
    for work in works:
        work()
    times = [[milliseconds(work) for work in works] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def command(*words: str | Path) -> str:
    return subprocess.run(
        words, check=True, stdin=subprocess.DEVNULL, capture_output=True, text=True
    ).stdout


@dataclass(frozen=True)
class Row:
    work: str
    ours: float
    baseline: float | None
    most: float | None
    """The ratio to reach or, with no baseline, the figure. A row that only compares has none."""
    unit: str = "ms"

    def __str__(self) -> str:
        ours = f"{self.ours:.1f} {self.unit}"
        if self.baseline is None:
            figure, unit, compared = self.ours, f" {self.unit}", ["", ""]
        else:
            figure, unit = self.ours / self.baseline, ""
            compared = [f"{self.baseline:.1f} {self.unit}", f"{figure:.2f}"]
        judged = ["", ""]
        if self.most is not None:
            judged = [f"{self.most:.3g}{unit}", "met" if figure <= self.most else "**missed**"]
        return f"| {' | '.join([self.work, ours, *compared, *judged])} |"
