"""Identifiers, found by rule: addresses of every kind, phone, card and ID numbers, and number plates."""

LABELS = ("EMAIL", "PHONE", "URL", "IP", "CARD", "IBAN", "ID", "PLATE", "ADDRESS")
