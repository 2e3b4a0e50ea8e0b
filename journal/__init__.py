"""Shadow Journal. docs/architecture.md says how it is built, and what of it is public."""

import sys

from journal import moved

sys.meta_path.insert(0, moved.Finder())
