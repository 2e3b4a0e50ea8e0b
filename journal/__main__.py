"""Where the `journal` command, and `python -m journal`, start."""

import atexit
import gc


def run() -> None:
    """Imports make many objects that all live on. Searching them for garbage is time lost."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    from journal.cli import main

    main(prog_name="journal")


if __name__ == "__main__":
    run()
