"""Settings, moods and personas: their types, and reading them from YAML."""
