"""Amounts in Chinese and English text. One grammar holds both languages, as texts mix them freely."""
