"""What everything else stands on: errors, folders, text, TOML and phrases."""
