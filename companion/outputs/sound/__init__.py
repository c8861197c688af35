"""Speech, effects and music. They are made and played away from the table's loop."""
