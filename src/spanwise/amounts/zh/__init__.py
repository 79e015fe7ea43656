"""The Chinese rules. They are written in simplified characters, to which every text is folded."""
