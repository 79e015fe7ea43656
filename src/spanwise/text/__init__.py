"""Sentences, tokens, folding and windows: all that is done to text before a model sees it."""
