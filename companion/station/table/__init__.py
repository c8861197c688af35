"""A game in play: inputs become moves, moves are stored, and what was stored is announced."""
