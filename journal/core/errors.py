"""The failures that a user can cause. Each message is one line that names the cause."""


class JournalError(Exception):
    """Shown to the user as it is, by the command line and the web app alike."""


class InputError(JournalError):
    """A file, line or form is malformed."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class LimitError(JournalError):
    """Something is larger than the journal takes."""


class NotFoundError(JournalError):
    """There is no such session, entry or deck item."""


class ForbiddenError(JournalError):
    """This actor may not do that."""


class ConflictError(JournalError):
    """The write was based on a version that has changed since."""


class ErasedError(JournalError):
    """The write would bring erased words back."""


class UnavailableError(JournalError):
    """The machine is in the way: a full disk, a damaged database, a missing library."""
