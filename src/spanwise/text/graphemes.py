"""The pattern, for the `regex` package, of what a reader sees as one character. Use it in place of \\X."""

# At each half of a flag, \X counts all the halves before it, which takes quadratic time in a run of flags.
_FLAG = r"\p{GCB=Regional_Indicator}{1,2}[\p{GCB=Extend}\p{GCB=ZWJ}\p{GCB=SpacingMark}]*"
GRAPHEME = rf"(?:{_FLAG}|\X)"
