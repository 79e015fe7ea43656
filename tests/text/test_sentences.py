import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spanwise.text.sentences import split_sentences

# A bar stands where one sentence gives way to the next.
CHINESE = [
    "小林点了三杯茶。|总共花了52.80元。",
    "真的吗？！|我不信。|好吧",
    "她说：“门没锁。”|我们就进去了。",
    "他问：「到了嗎？」|沒有人回答。",
    "“快走！”他喊道。|大家都跑了。",
    "“第一句。|第二句。”|第三句。",
    '他走了。|"别追。"|她停下了。',
    "那句“加油！”让他很感动。",
    "我读了《你好吗？朋友》这本书。",
    "这家店（真好吃！）就在楼下。",
    "他慢慢走远了……|第二天下起了雨。",
    "我……我不知道。",
    "有苹果、香蕉、葡萄……等水果。",
    "房间很干净.|服务也好!|下次还来",
    "约翰．史密斯来了。",
    "1. 打开电源。|2.按下开关。",
    "见https://example.org/a?b=1。|谢谢。",
    "请打开 报告.pdf 看看",
    "会议通知|\n明天开会，\n请准时到。",
    "桥建于宋代。[1]|后来重修。",
    "他说完了。|Then he left.| 我们也走了。",
    "“先别动。”老周低声说。|屋里静了下来。",
    "“订单已经排到明年。”厂长表示。",
    "“先别动。”|屋里静了下来。",
    "J.K.罗琳写了七本。",
]
ENGLISH = [
    "It rained.| We stayed in!| Did you?",
    "Dr. Lee met Mrs. Park at 3 p.m. on Monday.",
    "We met at 3 p.m.| Then we left.",
    "J. R. Smith joined the U.S. Navy.",
    "She moved to the U.S.| He stayed.",
    "Acme Inc. rose 2.5% to $3.10.| Others fell.",
    "See Fig. 2 and No. 5, e.g. Oslo.",
    'He works at Acme Inc.| "Never again," he said.',
    "It is an A/B/C.| Results follow.",
    "I said no.| Nobody listened.",
    '"Stop!" she said.| "Why?"| He ran.',
    "(It was late.)| We left.",
    "Well... maybe not...| Let us see.",
    "Go to www.example.org/a.b?c=d.| It works.",
    "The form was signed by\nthe owner.",
    "The form was signed by\r\nthe owner.",
    "A heading|\n\nThe text.",
    "A heading|\r\n \r\nThe text.",
    "Steps:|\n1. Open the lid.|\n2. Pour|\n- and wait",
    "thanks a lot.| see you soon",
    "It was cheap.|The food was good.",
    "Write to the Engr. & Ops desk, or to Acctg. / Payroll.",
    "It follows from Eq. ?? and from Table ?? below.",
    "are you sure??| call me",
    "Call os.path.join or System.Out first.",
]


@pytest.mark.parametrize("marked", CHINESE + ENGLISH)
def test_sentences(marked):
    text = marked.replace("|", "")
    assert [text[start:end] for start, end in split_sentences(text)] == [s.strip() for s in marked.split("|")]


@pytest.mark.parametrize("text", ["", " \n\u3000"])
def test_no_text_has_no_sentence(text):
    assert split_sentences(text) == []


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.lists(st.sampled_from([*"。！.?…“”\"')（》 \n\r\x1c好a1", "Mr", "The"]) | st.characters()).map("".join)
)
def test_sentences_are_trimmed_and_cover_all_but_white_space(text):
    done = 0
    for start, end in split_sentences(text):
        assert done <= start < end
        assert text[start:end] == text[start:end].strip()
        assert not text[done:start].strip()
        done = end
    assert not text[done:].strip()


@pytest.mark.parametrize("unit", [".", ". ", '."', "\n ", "Mr. ", "a@"])
def test_long_runs_finish(unit):
    text = "x " + unit * (100_000 // len(unit)) + " x"
    assert split_sentences(text)[-1][1] == len(text)
