"""What the journal remembers outside any session, each a small JSON object under a key."""

import json
from typing import Any

from journal.store.database import Tx
from journal.store.tables import PreferenceRow


def recall(tx: Tx, key: str) -> dict[str, Any]:
    row = tx.get(PreferenceRow, key)
    return dict(json.loads(row.value)) if row else {}


def remember(tx: Tx, key: str, value: dict[str, Any]) -> None:
    tx.merge(PreferenceRow(key=key, value=json.dumps(value)))
