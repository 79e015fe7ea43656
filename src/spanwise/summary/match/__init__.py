"""Contextual matching (Zhou and Rush 2019): summaries from two language models, with no paired data."""
