"""Between games, with only the buttons and the voice."""
