"""Users' text made safe to show: nothing in it can move the cursor, recolour or reorder a terminal."""

import re

# C0 and C1 controls, line and paragraph separators, direction overrides and isolates, and lone surrogates.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str, *, keep: str = "") -> str:
    """The text with its control characters spelled as Python spells them, but for those in `keep`."""
    return _CONTROL.sub(lambda match: match[0] if match[0] in keep else ascii(match[0])[1:-1], text)
