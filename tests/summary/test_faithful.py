"""A summary of any length keeps what governs its claim, or is empty."""

import pytest

import spanwise
from spanwise import SpanwiseWarning
from spanwise.summary.sentences import sentences_of

pytestmark = pytest.mark.filterwarnings("ignore:No whole statement")


def every_summary(text):
    limits = [None, *range(1, 20)]
    return {spanwise.summarize(text, max_words=limit).text for limit in limits} - {""}


@pytest.mark.parametrize(
    ("text", "claim", "governors"),
    [
        ("Prosecutors allege that the treasurer stole $2 million from the charity.", "stole", "allege"),
        ("Analysts falsely claimed that the carmaker would file for bankruptcy.", "file", "falsely claimed"),
        ("Few investors believe that the Federal Reserve will cut rates in December.", "cut", "Few believe"),
        (
            "The Supplier is liable for data loss only if it acted with negligence.",
            "liable",
            "only negligence",
        ),
        ("The port will reopen on Monday, unless the dockers reject the offer.", "reopen", "unless reject"),
        ("The cashier took the money from the safe, the lawsuit claims.", "took", "lawsuit claims"),
        ("The cashier stole the money from the safe, a manager said.", "stole", "manager said"),
        ("All our branches will close on Friday, except the one in Leeds.", "close", "except Leeds"),
        ("The firm failed to report the leak to the regulator in time.", "report", "failed"),
        ("The virus might spread to other farms in the spring, officials said.", "spread", "might"),
        ("Members can borrow up to ten books from the library.", "ten", "up to"),
        ("The app crashes whenever she uploads a photo larger than 10 MB.", "larger", "photo than 10"),
        ("The match began late, contrary to reports in the local press.", "reports", "contrary to"),
        ("乙方应当在七日内完成验收，逾期未提出书面异议的，视为验收合格。", "视为", "逾期未 异议的"),
        ("当事人拒不改正的，处五千元以下罚款；情节严重的，吊销营业执照。", "五千元", "拒不改正的 以下罚款"),
        ("当事人拒不改正的，处五千元以下罚款；情节严重的，吊销营业执照。", "吊销", "情节严重的"),
        ("Upon receipt of full payment, the Seller shall transfer the title.", "transfer", "Upon payment"),
        ("The bus would have gone over the cliff but for the driver.", "cliff", "but for driver"),
        ("The two firms will merge in May, people familiar with the matter said.", "merge", "people said"),
        ("We were going to visit Boston on Saturday, but work got in the way.", "visit", "but work"),
        ("要不是司机反应快，这辆大巴早就冲下山崖了。", "冲下", "要不是"),
        ("会员在活动期间购物可享八折优惠，特价商品不参加本次活动。", "八折", "特价商品不参加"),
        ("有网友发帖反映，某连锁餐厅后厨使用过期食材。", "过期", "反映"),
        ("The Contractor is not liable for delays, to the extent permitted by law.", "extent", "not_liable"),
        ("学生凭学生证可以免费参观，节假日不适用。", "学生", "参观"),
        ("天气允许的话，我们周六上午去西湖边骑自行车。", "上午", "周六"),
        ("该公司昨日在一份声明中否认将在年底前关闭上海工厂。", "关闭", "否认"),
        ("該公司昨日在一份聲明中否認將在年底前關閉上海工廠。", "關閉", "否認"),
        ("网传这家银行下个月将关闭所有网点，银行昨天已经辟谣。", "关闭", "网传 辟谣"),
        ("如果明天继续下雨，运动会将推迟到下周举行。", "推迟", "如果 下雨"),
        ("本店所有商品今天都可以退换，内衣除外。", "退换", "内衣除外"),
        ("专家表示，这种病毒可能在明年春天传播到其他农场。", "传播", "可能"),
    ],
)
def test_a_claim_keeps_what_governs_it(text, claim, governors):
    summaries = [summary for summary in every_summary(text) if claim in summary]
    wanted = [word.replace("_", " ") for word in governors.split()]  # words joined by _ must be adjacent
    assert summaries
    assert [each for each in summaries if not all(word in each for word in wanted)] == []


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        ("A man accused of robbing two banks in Ohio has escaped from a county jail.", "man has escaped"),
        ("After a long debate on Monday, the old council of the town approved the plan.", "approved plan"),
        ("经过三年的紧张施工，这座大桥昨天正式开通了。", "大桥 开通"),
    ],
)
def test_no_summary_lacks_its_verb(text, needed):
    summaries = every_summary(text)
    assert min(map(len, summaries)) < 0.75 * len(text)
    assert all(word in summary.lower() for summary in summaries for word in needed.split())


def test_a_plain_report_may_go():
    text = "Oracle announced on Friday that it is buying a software maker for $1.5 billion."
    assert spanwise.summarize(text, max_words=6).text == "Oracle is buying a software maker."


def test_a_question_is_not_cut():
    text = "Did the minister really sign the order before the vote on Monday?"
    assert every_summary(text) == {text}


def test_where_no_safe_cut_fits_the_rules_can_be_turned_off(run):
    text = "The port will reopen on Monday, unless the dockers reject the offer."
    with pytest.warns(SpanwiseWarning, match="summary is empty.*faithful=False"):
        assert spanwise.summarize(text, max_words=4).text == ""
    assert run("summarize", "--max-words", 4, "--no-faithful", stdin=text).out == "The port will reopen.\n"


def test_chinese_needs_no_model():
    text = "据当地媒体报道，市政府昨天决定关闭三家化工厂，这是今年以来的第二次。"
    summary = spanwise.summarize(text).text
    assert "决定关闭" in summary
    assert "报道" not in summary


def test_a_chinese_text_is_cut_down_to_its_topic():
    text = "今天天气很好，路上的人不多。新建的图书馆昨天正式开放，吸引了很多市民。图书馆藏书超过一百万册。"
    summary = spanwise.summarize(text, max_words=7).text
    assert "图书馆" in summary
    assert sum(sentence.size for sentence in sentences_of(summary, "zh")) <= 7
