"""What the Chinese words around a time say of it: its tense, and whether it is counted from an event."""

from spanwise.grammar.notation import Veto

TENSE = (
    "(?P<past>已于|曾|截至|刚刚?|以来|(?P<weak>已经?|(?<![为除])了(?!解)"
    "|表示|宣布|报道|指出|透露|显示|发生|声?称(?!为)|收[盘报涨跌于]|[上大]涨|[下大]跌|的(?!\\w))"
    r"|[去来到看吃玩见]过(?![年节来去])|(?<![但可于就])是(?=[0-9一二三四五六七八九十]+月\w{1,8}的(?!\w)))"
    "|将(?![军领士近])|计划[于在]|打算|准备[于在]|拟[于在]|定于|预计(?=[于在0-9一二三四五六七八九十周])|提醒|记得|要不要|吧"
    r"|(?P<plan>(?<![主重只纪摘概必])要(?!求)|会(?=[下有来去到不])|(?<![会意看听遇碰可])见(?!\w)|有空"
    "|能不能|[改推挪]到|预[约订]|帮我[订定约])"
)

# What may stand before 前两天 when it is counted from now. Any other word names an event: 出发前两天.
_NO_EVENT = "[我你他她它们咱在是的于比较了从和与跟把就也都还这那说看查下但而并为得且过计询示]|[0-9]"
# Verbs from whose end a time is commonly counted.
_DONE = (
    "[入出住]院|发病|[服用停给]药|治疗|手术|接种|受伤|签[约订署收]|下单|付款|购买|使用|到期|生效"
    "|[入离辞]职|出生|注册|提交|[收发到]货|结婚|毕业|上[线市]|成立|召开|发生|结束|完成|持续|静置|浸泡|加热"
)
EVENTS = [
    Veto(
        "a time limit after an event",
        ".*内|第.*|[前后]一.*",
        before="(?:(?<![然最随今一稍])[起后]|起算|之日)的?(?:,?[^,。;!?]{0,6}[在于须应需])?,?",
    ),
    Veto("the units before or after an event", "[前后].*", before="[\u4e00-\u9fff]", unless_before=_NO_EVENT),
    Veto("a delay after its event", ".*后|第.*", before=_DONE),
    Veto("a delay after a finished action", ".*后", before="[^到好为][了满]"),
    Veto("notice before an event", ".*前", before="召开|届满|期满|到期|开庭|举行|提前"),
]
