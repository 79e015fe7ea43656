"""Compression: a tagger scores each word, and the best subset that breaks no rule is kept."""
