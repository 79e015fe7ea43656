"""Named entities, from models and dictionaries."""
