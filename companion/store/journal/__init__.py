"""The journal: every game and every input, appended to SQLite and copied to a plain backup."""
