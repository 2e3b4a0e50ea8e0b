"""What the writing-up screen still imports from here."""

from journal.recap.redact import Renamer

__all__ = ["Renamer"]
