"""Tables in a temporary file, for what would otherwise make memory grow with the run."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from merit.errors import MeritError


@contextmanager
def scratch_tables(schema: str) -> Iterator[sqlite3.Connection]:
    # Without a name, SQLite holds 2 MB in memory and the rest in a file that it deletes.
    try:
        with closing(sqlite3.connect("")) as tables:
            tables.executescript(f"PRAGMA journal_mode = OFF; {schema}")
            yield tables
    except sqlite3.OperationalError as error:
        raise MeritError(f"cannot keep a temporary table: {error}; is there room in TMPDIR?") from None
