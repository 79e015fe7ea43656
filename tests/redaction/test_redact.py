import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spanwise
from spanwise import SpanwiseError, redact, restore

NAMES = ["Peter Holmes", "Anna Holmes", "Lena Voss", "王建国"]
# At a threshold of 1 the models are all but silent, so these tests rest on the dictionary.
LISTED = {"model": spanwise.load(dictionary=[(name, "PER") for name in NAMES]), "threshold": 1}


def test_people_and_identifiers_are_hidden_and_all_else_is_kept():
    text = "Peter Holmes flew to London on Friday. Write to peter@example.org."
    result = redact(text)
    assert result.text == "[PER_1] flew to London on Friday. Write to [EMAIL_1]."
    assert result.mapping == {"[PER_1]": "Peter Holmes", "[EMAIL_1]": "peter@example.org"}
    assert [text[span.start : span.end] for span in result.spans] == [*result.mapping.values()]
    assert redact("李明说，他的电话是13812345678。").text == "[PER_1]说，他的电话是[PHONE_1]。"


@pytest.mark.parametrize(
    ("text", "redacted"),
    [
        ("Lena Voss met Peter Holmes. Lena Voss left.", "[PER_1] met [PER_2]. [PER_1] left."),
        (
            "Lena Voss came. Voss's car, LENA VOSS, Ms Voss",
            "[PER_1] came. [PER_1.2]'s car, [PER_1.3], [PER_1.4]",
        ),
        ("Peter Holmes, Anna Holmes, and Holmes", "[PER_1], [PER_2], and [PER_3]"),
        ("Mr Quill and Mrs Quill", "[PER_1] and [PER_2]"),
        ("Lena Voss is from Vossberg", "[PER_1] is from Vossberg"),
        ("王建国来了，建国说，王建國到", "[PER_1]来了，[PER_1.2]说，[PER_1.3]到"),
        ("13812345678, 138 1234 5678", "[PHONE_1], [PHONE_1.2]"),
        ("Passport K123456. Is K123456 right?", "Passport [ID_1]. Is [ID_1] right?"),
        ("[PER_1] and PER_2 wrote to Lena Voss", "[PER_1] and PER_2 wrote to [PER_3]"),
    ],
)
def test_one_person_has_one_number(text, redacted):
    result = redact(text, **LISTED)
    assert (result.text, result.restore(result.text)) == (redacted, text)


PIECES = [*NAMES, "Voss", "Mr ", "a@example.org", "13812345678", "[PER_1]", "PER_", "PHONE_1", "[EMAIL_1]"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, *"[]\\_12. \n【】", ".2", "\ud800"]), max_size=12).map("".join))
def test_restore_undoes_redact(text):
    result = redact(text, **LISTED)
    assert result.restore(result.text) == text


def test_a_reply_may_reorder_and_respell_placeholders():
    mapping = {"[PER_1]": "Al [PER_10] \\1", "[PER_10]": "Bo"}
    reply = r"[PER_10], [PER_1]; \[PER\_10\] 请【PER_10】和PER_10. [PER_7] SUPER_10 PER_100"
    assert restore(reply, mapping) == r"Bo, Al [PER_10] \1; Bo 请Bo和Bo. [PER_7] SUPER_10 PER_100"


def test_a_mask_keeps_no_mapping():
    result = redact("Lena Voss, 13812345678", style="mask", **LISTED)
    assert (result.text, result.mapping) == ("[PER], [PHONE]", {})


def test_labels_change_what_is_hidden():
    text = "Lena Voss of Project Kite: a@example.org"
    nlp = spanwise.load(dictionary=[("Project Kite", "code name"), ("Lena Voss", "PER")])
    assert redact(text, labels=["EMAIL"]).text == "Lena Voss of Project Kite: [EMAIL_1]"
    assert redact(text, labels="all", model=nlp).text == redact(text, model=nlp).text
    result = redact(text, model=nlp)
    assert result.text == "[PER_1] of [CODE_NAME_1]: [EMAIL_1]"
    assert result.restore(result.text) == text


def test_printing_a_result_shows_nothing_that_it_hides():
    assert "example" not in repr(redact("a@example.org"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: redact("a", labels=["NAME"]), "no label 'NAME' to hide"),
        (lambda: redact("a", style="blur"), "no style 'blur'"),
        (lambda: redact("a", threshold=2), "from 0 to 1"),
        (lambda: redact(None), "must be a string"),
        (lambda: restore("a", {"Lena Voss": "[PER_1]"}), "no mapping"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(SpanwiseError, match=re.escape(message)) as refusal:
        call()
    assert "Lena" not in str(refusal.value)
