import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise.text.blocks import passages, split_blocks

# A ¦ stands where one block gives way to the next.
TEXTS = [
    "Ines Duarte¦\nPorto",
    "Kind regards,¦\nTomas Berg¦\nHead of Sales¦\nNordvik Marine AS¦\n+47 555 01 234",
    "Dear Ms Adeyemi,¦\nThank you for your letter of last week about the lease.",
    "14 Mill Lane,¦\nFlat 2¦\nLeeds LS1 4AB",
    "Name: Ravi Menon¦\nPlace of birth: Kochi¦\nReason: moved to a new flat in May.",
    "Led the move of billing to a new vendor¦\nManaged a team of six in Lyon",
    "ok see you there¦\nbring the keys",
    "Port reopens after the storm¦\nThe harbour master said on Monday that ships could dock again from noon.",
    "## Open points¦\nwe still need a date.",
    "Results¦\n=======¦\nAll is well.",
    "Ana Reyes¦\tLima¦\t34¦\nBo Chen¦\tOslo¦\t51",
    "Ana Reyes¦    Lima¦\nBo Chen¦      Oslo",
    "| Ana Reyes |¦ Lima |¦\n|---|¦---|¦\n|Bo|¦Oslo|",
    "Buyer |¦ Kestrel Foods |¦ Galway",
    "Run grep a|b first.",
    "1.\tThe tenant pays the rent.¦\n2.\tThe owner keeps the roof sound.",
    "\tAn indented line is no table.",
    "Bring these:¦\n- a torch, which you can borrow from the desk on the\n  second floor¦\n- boots",
    "The shipment was received by Amara\nNwosu on Monday.",
    "> The board met in the spring and agreed that the plant in Santa\n> Clara would stay open.",
    "THE SUPPLIER GIVES NO WARRANTY OF ANY KIND, WHETHER EXPRESS\nOR IMPLIED, FOR THE GOODS.",
    "It is run by the Bank of\nEngland",
    "此致¦\n王晓岚¦\n市场部经理¦\n杭州市西湖区文三路90号",
    "祝好，¦\n林可",
    "甲方：青岚贸易有限公司¦\n乙方：周启明",
    "姓名¦\t城市¦\n林可¦\t厦门",
    "会议纪要¦\n一、通过了预算，¦\n二、确定了下次会议的时间。",
    "经双方友好协商，就设备采购事宜达成如下协议，由宁波海\n川机械有限公司负责运输。",
    "第一段到这里就结束了。¦\n第二段比第一段要长得多，而且没有在任何地方折行，一直写到最后。",
]


def blocks(text):
    return [text[start:end] for start, end in split_blocks(text)]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("marked", TEXTS)
def test_blocks(marked, ending):
    marked = marked.replace("\n", ending)
    assert blocks(marked.replace("¦", "")) == [block.strip() for block in marked.split("¦")]


@pytest.mark.parametrize("width", range(40, 101, 4))
def test_wrapped_prose_is_one_block_at_any_margin(width):
    prose = (
        "On Tuesday the council heard from Maria Santos Oliveira, who runs the Riverside Housing Trust, and "
        "then from two tenants who had come from East Kilbride to ask why 340 flats still had no heating, a "
        "question that Councillor James Whitfield promised to put before the full meeting in March."
    )
    assert len(blocks(textwrap.fill(prose, width))) == 1


def test_a_model_reads_wrapped_chinese_without_its_line_breaks():
    text = "通知\n经双方友好协商，就设备采购事宜达成如下协议，由宁波海\r\n川机械有限公司负责运输。"
    assert [each.text for each in passages(text)] == ["通知", text[3:].replace("\r\n", "")]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*"|\t\n\r\f >#-。，好a.", "   ", "of"]) | st.characters()).map("".join))
def test_passages_hold_all_but_white_space_in_order(text):
    found = passages(text)
    places = [place for each in found for place in each.places]
    assert places == sorted(set(places))
    assert "".join(each.text for each in found) == "".join(text[place] for place in places)
    assert "".join("".join(each.text for each in found).split()) == "".join(text.split())


@pytest.mark.parametrize("unit", [" ", "\t", "a\n", "| ", "a\t", " \u3000", "好，\n", "A "])
def test_long_runs_finish(unit):
    text = "x\nx" + unit * (100_000 // len(unit)) + "x"
    assert passages(text)[-1].places[-1] == len(text) - 1
