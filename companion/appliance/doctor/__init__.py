"""Finding out what is wrong with a Pi and its rig. Nothing here changes a file or a setting."""
