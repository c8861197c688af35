"""The box on the shelf: installing it, checking it, wiring it, and its dealings with systemd."""
