"""From a freshly imaged card to a first game: what a laptop puts on it, and what the Pi does with that."""
