"""How each bundled model is made."""
