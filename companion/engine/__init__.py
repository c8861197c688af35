"""What a game is made of, and what all games do alike. It knows no game, file, rig or clock."""
