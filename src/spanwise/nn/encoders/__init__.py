"""Encoders: vectors (batch, length, inputs) and lengths (batch,) to states (batch, length, `size`)."""
