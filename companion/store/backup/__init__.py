"""All that a family has stored, as one zip file."""
