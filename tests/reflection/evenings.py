"""Evenings that end in each way, in the notation."""

from tests.logs import worked_log

WON = worked_log("mind-shadows")
STOPPED = WON.partition("/event significance")[0] + "/stop"
LOST = WON.partition("/event significance")[0] + (
    "/set Ana resistance 0\n"
    "/attack Ben field 4\n"
    "/support Ben to Ana -3 sorrow: I listen and do not fix it.\n"
    "/set Ben resistance 0"
)

ESCAPED = worked_log("among-shadows")
BROKEN_OFF = ESCAPED.partition("/room Command Center")[0]
ALL_DEAD = BROKEN_OFF + (
    "/scene Ben in Command Center: The captain's chair faces the door.\n"
    "/death Ben: Marsh sits down in it, and the chair closes.\n"
    "/death Ana: Varga lies down among the blankets."
)
