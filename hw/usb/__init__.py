"""Buttons on USB keyboards, gamepads and arcade encoders, through python-evdev."""
