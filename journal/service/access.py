"""Who is asking, and what they may do."""

from dataclasses import dataclass
from enum import IntEnum

from journal.core.entries import HOST_OWNER, SECRETARY_OWNER, Entry, Owner
from journal.core.errors import ForbiddenError
from journal.core.session import Record, Session


class Role(IntEnum):
    """Each may do all that the ones before it may."""

    PLAYER = 1
    SECRETARY = 2
    HOST = 3


@dataclass(frozen=True)
class Actor:
    role: Role
    device: str
    """Undo reverses this device's own last write."""
    session: int | None = None
    """The one session that a joined device sees."""
    player: int | None = None
    reads_all: bool = False
    """Whether it reads the players' personal reflections too, as whoever has the files can."""

    @property
    def is_host(self) -> bool:
        return self.role is Role.HOST

    @property
    def is_secretary_or_host(self) -> bool:
        return self.role >= Role.SECRETARY

    @property
    def owner(self) -> Owner | None:
        """Whose the words are that it makes private. A phone that only watches has none."""
        if self.is_host:
            return HOST_OWNER
        return self.player or (SECRETARY_OWNER if self.is_secretary_or_host else None)

    @property
    def reader(self) -> str:
        """The same for all devices that may read the same private words."""
        return f"player-{self.player}" if self.player else self.role.name.lower()

    def require(self, role: Role, number: int | None = None) -> None:
        if not self.is_host and number != self.session:
            raise ForbiddenError("This device sees only the session that it joined.")
        if self.role < role:
            raise ForbiddenError(f"Only the {role.name.lower()} can do that.")

    def may_read(self, owner: Owner) -> bool:
        return self.is_host or owner == self.owner

    def may_open(self, record: Record) -> bool:
        """Tell whether it may read and change a record, which may be a player's personal one."""
        return not record.is_personal or self.reads_all or record.writer == self.player

    def require_open(self, record: Record) -> None:
        if not self.may_open(record):
            raise ForbiddenError("Only its author can open, change or share this answer.")

    def view_of(self, session: Session) -> Session:
        if self.is_host:
            return session if self.reads_all else session.without_personal()
        return session.seen_by(self.may_read)

    def may_write(self, entry: Entry) -> bool:
        """A player's device adds that player's own entries, and those that are anyone's.

        One that only watches adds none.
        """
        if self.is_secretary_or_host or self.player is None:
            return self.is_secretary_or_host
        if entry.doer == "":
            return True
        return entry.doer is not None and getattr(entry, entry.doer) in (None, self.player)

    def may_mend(self, record: Record) -> bool:
        return self.is_secretary_or_host or (
            self.player is not None and record.writer == self.player
        )

    def owes_words(self, record: Record) -> bool:
        """Whether to ask this actor for an entry's missing words. Erased ones are not missing."""
        is_blank = not (record.entry.text or record.erased or "text" in record.withheld)
        is_wanted = record.entry.wants_words and not record.entry.carried
        return is_blank and is_wanted and self.may_mend(record)


HOST = Actor(Role.HOST, "host")
COMMAND_LINE = Actor(Role.HOST, "command line", reads_all=True)
