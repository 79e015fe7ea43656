"""Heads: states to the scores that the runtime decodes, and the loss of those scores.

`loss(scores, lengths, spans)` takes gold spans as rows of (batch row, start, stop, label), and sums over
the batch.
"""
