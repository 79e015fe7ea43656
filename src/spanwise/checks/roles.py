"""Which of several files is for training, which is dev, and which is a test set, by their names."""

import re
from collections.abc import Sequence
from pathlib import PurePath

# The first that fits wins, so that "dev-test" is never taken for dev.
_ROLES = {
    role: re.compile(rf"(?<![a-z])(?:{english})(?:set|data)?(?![a-z])|{chinese}")
    for role, english, chinese in (
        ("test", "test(?:s|ing|[ab])?|held.?out|hold.?out", "测试|測試"),
        ("dev", "dev|devel|development|val|valid|validation", "验证|驗證|开发集|開發集"),
        ("train", "train|training", "训练|訓練"),
    )
}


def role_of(name: str) -> str | None:
    """Tell "train", "dev" or "test" from a file's name, or else from a folder of just that name."""
    path = PurePath(name)
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", path.name).lower()
    named = (role for role, pattern in _ROLES.items() if pattern.search(words))
    filed = (role for role, pattern in _ROLES.items() if pattern.fullmatch(path.parent.name.lower()))
    return next(named, None) or next(filed, None)


def train_and_dev(names: Sequence[str]) -> tuple[str, str | None]:
    """Choose the file to train on, and one for dev if there is any that cannot be the test set."""
    roles = {name: role_of(name) for name in names}
    train = min(roles, key=lambda name: ["train", None, "dev", "test"].index(roles[name]))
    others = [name for name in roles if name != train]
    dev = next((name for name in others if roles[name] == "dev"), None)
    # Unnamed files are taken in the order train, dev, test. Of only two, the second may well be the test set.
    if dev is None and len(others) > 1 and roles[others[0]] is None and roles[others[1]] != "train":
        dev = others[0]
    return train, dev
