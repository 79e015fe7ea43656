import json

import pytest


@pytest.fixture
def save(tmp_path):
    """Write a file: bytes or text as they are, and a list as JSON Lines."""

    def save(content, name="data.txt"):
        if isinstance(content, list):
            content = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def marked():
    """Each document as its text and its entities' (start, end, label)."""
    return lambda docs: [(doc.text, [(e.start, e.end, e.label) for e in doc.entities]) for doc in docs]
