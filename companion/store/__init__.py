"""What lasts: the journal, and the owner's boards, box, rigs and settings."""
