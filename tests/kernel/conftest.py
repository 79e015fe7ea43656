import pytest
from hypothesis import strategies as st

from spanwise import kernel


@pytest.fixture(scope="session", autouse=True)
def built():
    """`make test` builds the kernel first, and fails if it cannot."""
    if not kernel.available_paths():
        pytest.skip("The kernel is not built. Run `make kernel`.")


@pytest.fixture(scope="session")
def on_each_path():
    """Call a function with SPANWISE_KERNEL set to each path that this processor has, and then to numpy."""

    def on_each_path(make):
        made = {}
        for path in (*kernel.available_paths(), kernel.REFERENCE):
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv(kernel.VARIABLE, path)
                made[path] = make()
        return made

    return on_each_path


@pytest.fixture(scope="session")
def texts():
    """A strategy for any Unicode, rich in what the rules and the models care about."""
    fragments = [
        *"的了王明年臺aZ17２.,:/@%-_&'’#+$，：·…—。“é👩🇨𠀀",
        *" \t\n\r\0\x1c\xa0\ud800\udc00\u0301\u200d\ufe0f\u0600\U000e0100",
        *("我们", "北京大学", "欧阳雪", "苏州", "http://", "www.", ".com", "\r\n"),
        *("3.5%", "1,200", "2024-03-12", "Mr.", "U.S.", "don't", "cannot", "C++", ":-)"),
        *(" Cape Town", " Kofi Mensah ", "x" * 70, "好" * 130),
    ]
    return st.lists(st.sampled_from(fragments) | st.characters(), max_size=40).map("".join)
