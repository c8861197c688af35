"""The running companion: its rig, the one dialogue, the one way to start a game, and the activities."""
