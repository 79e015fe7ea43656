"""Times in Chinese and English text. Each language's rules build one tree, and one resolver reads it."""

from spanwise.times.find import find_times, resolve_spans

__all__ = ["find_times", "resolve_spans"]
