"""Following a table from what it reports. No module here names a game."""
