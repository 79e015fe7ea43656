"""Words that keywords leave out, though their part of speech allows them. Each set holds terms."""

from spanwise.keyphrases.terms import term_of


def _terms(words: str) -> frozenset[str]:
    return frozenset(map(term_of, words.split()))


STOPWORDS = _terms("""
    the an of and or to in on at by for from with is are was be this that it
    other such many much more most less least few fewer several various different same own certain particular
    previous recent former latter last next first second additional further possible available entire whole
    overall good better best great greater bad worse worst bigger biggest larger largest highest lowest
    smaller smallest earlier later latest likely unlikely able sure respective said applicable following
    above aforementioned foregoing new novel important significant main
    thing lot kind sort way something anything nothing everything someone anyone everyone example
    spokesman spokeswoman spokesmen percent pct cent million billion trillion thousand hundred dozen half
    today yesterday tomorrow tonight morning afternoon evening week weekend month year day a.m. p.m. am pm
    monday tuesday wednesday thursday friday saturday sunday january february march april may june july
    august september october november december jan feb apr jun jul aug sep sept oct nov dec
    mr mr. mrs mrs. ms ms. dr dr. sir madam hi hello hey dear thanks regards cheers sincerely please sorry ok
    okay re fw fwd cc bcc etc etc. e.g. i.e. et al al. inc inc. corp corp. ltd ltd. llc plc co. hereof thereof

    我国 甲方 乙方 丙方 双方 业内人士 本文 文章 笔者 记者 本报 日电 先生 女士 同志 您好 你好 谢谢 感谢
    麻烦 尊敬 亲爱 各位 东西 时候 事情 方面 情况 样子 有关 相关 相应 上述 下列 以下 以上 如下 所有
    不同 主要 重要 一定 一般 有效 具体 良好 浅谈 浅析 试论 初探 探析 刍议 探讨 时 者 们
""")

# These count where they stand as nouns: 知识发现.
LIGHT_VERBS = _terms("""
    进行 具有 提出 采用 通过 利用 使用 基于 针对 结合 根据 按照 包括 表明 表示 认为 指出 显示 发现
    得到 得出 给出 给予 予以 加以 作为 成为 属于 存在 出现 发生 产生 实现 达到 取得 获得 提供 导致
    造成 引起 使得 介绍 阐述 论述 讨论 提高 增加 降低 减少 加强 促进 推动 推进 开展 建立 需要 应当
    应该 可以 能够 可能 必须 不得 不能 不会 无法 没有 希望 觉得 知道 看到 开始 继续 是否 相比 宣布
    是 有 为 要 能 会 到 说 称 让 使 请 来 去 做 用 想 看 成 出 可 应 无 没
    using used based including included according proposed given called regarding concerning
""")

# They are left off the end of a name.
LEGAL_FORMS = _terms("inc inc. corp corp. ltd ltd. llc plc co co. lp ag sa nv & , . 's")
