import pytest

from spanwise.compat import jieba


@pytest.fixture(autouse=True)
def no_user_words(monkeypatch):
    monkeypatch.setattr(jieba, "dt", jieba.Tokenizer())
