"""Finished replies, in a small SQLite file."""

import json
import sqlite3
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..messages import AtlasError

STORE_NAME = "replies.sqlite3"
STORE_FORMAT = 1


class ReplyStore:
    def __init__(self, folder: Path | None) -> None:
        """With no folder the store lives in memory, so that a run takes the same path either way."""
        if folder is None:
            self._database = self._open(":memory:")
            return
        path = folder / STORE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{path}.lock"):  # SQLite does not wait its turn to change the journal mode
                self._database = self._open(str(path))
        except (OSError, sqlite3.DatabaseError) as error:
            raise AtlasError(f"Cannot keep replies in {path}: {error}. Choose another --output_path.") from None

    @staticmethod
    def _open(path: str) -> sqlite3.Connection:
        database = sqlite3.connect(path, timeout=120)
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version > STORE_FORMAT:
            raise AtlasError(f"{path} was written by a newer lm-eval-atlas. Upgrade, or choose another --output_path.")
        database.executescript(
            f"""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL) WITHOUT ROWID;
            PRAGMA user_version = {STORE_FORMAT};
            """
        )
        return database

    def get(self, key: str) -> Any:
        """None if there is no such reply."""
        found = self._database.execute("SELECT reply FROM replies WHERE key = ?", (key,)).fetchone()
        reply = json.loads(found[0]) if found else None
        return tuple(reply) if isinstance(reply, list) else reply

    def put(self, replies: Mapping[str, Any]) -> None:
        """All or none, and committed before it returns."""
        rows = [(key, json.dumps(reply, default=lambda number: number.item())) for key, reply in replies.items()]
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO replies VALUES (?, ?)", rows)

    def close(self) -> None:
        self._database.close()
