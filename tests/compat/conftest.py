import pytest

from spanwise.compat import jieba


@pytest.fixture(autouse=True)
def no_user_words():
    """`posseg` and `analyse` hold `dt` itself, so it is emptied and not replaced."""
    jieba.dt.__init__()
    yield
    jieba.dt.__init__()
