"""`python -m benchmarks.speed [PART...]` prints a table in Markdown. It needs Linux."""

import compileall
import sys
import tempfile
from pathlib import Path

from benchmarks.speed import (
    beside_jrnl,
    locking,
    opening,
    photos,
    pocket,
    printing,
    reflecting,
    saving,
    seasons,
    tapping,
    writing,
)
from journal import paths

PARTS = {
    "edit": writing.edits,
    "reflect": reflecting.last_step,
    "save": saving.saves,
    "busy": saving.saves_during_a_pdf,
    "lock": locking.locked_and_plain,
    "tap": tapping.taps,
    "jrnl": beside_jrnl.add_and_search,
    "pdf": printing.sample_pdfs,
    "photos": photos.photos_and_their_cost,
    "open": opening.next_evening,
    "season": seasons.season,
    "long": printing.long_pdf,
    "pocket": pocket.phone_edition,
}


def main(names: list[str]) -> None:
    if not PARTS.keys() >= set(names):
        sys.exit(f"The parts are {', '.join(PARTS)}.")
    compileall.compile_dir(paths.PACKAGE, quiet=1)  # as installing does, for jrnl too
    print("| Work | Ours | Baseline | Ratio | At most | |\n|---|--:|--:|--:|--:|---|")
    for name in names or PARTS:
        # Beside the checkout, because the system's temporary folder may be in memory.
        with tempfile.TemporaryDirectory(prefix=".speed-", dir=paths.PACKAGE.parent) as folder:
            for row in PARTS[name](Path(folder)):
                print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
