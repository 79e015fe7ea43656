"""The Chinese words that govern a claim, in simplified script. A pattern may span several words."""

import re

from spanwise.summary.sentences import word_set


def _any(alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives.split()))


# What follows one of these is given as fact, so the report may go. After any other verb it stays.
REPORTS = word_set(
    "表示 说 称 报道 显示 表明 指出 强调 介绍 宣布 公布 通报 透露 披露 获悉 了解 得知 告诉 发现 证实 据悉 "
    "据了解 讯 电 消息 统计"
)
# That a person did one of these is an allegation, whoever reports it.
WRONGS = _any(
    "盗窃 偷 抢劫 杀害 强奸 殴打 虐待 [受行]贿 贪污 挪用 侵吞 诈骗 走私 伪造 造假 作弊 抄袭 骚扰 操纵 污染"
)
# Each gives what follows it as a belief, a charge or hearsay.
DOUBTS = _any(
    "涉嫌 疑似 [怀质存]疑 被[指控曝爆传疑] 指[控称责] 控[告诉] 举报 投诉 起诉 诉状 [诉辩声宣坚谎自号据]称 "
    "[爆曝]料 作证 传[言闻说出] [据网相盛流疯风]传 ^传(?![统播染输承奇媒感]) [据听]说 [听风]闻 小道消息 "
    "消息称 匿名 有人[说称] 所谓 [猜推预]测 猜想 估计 预计 [认以]为 觉得 相信 担[心忧] 似乎 好像 貌似 看似 "
    "[也或兴]许 大概 恐怕 说不定 可能 未必 批评者 反对[者派] 检方 原告 误[报传] 假装 "
    "网[友民].{0,4}(?:说|称|表示) 反映$ 咬定 坊间 外界 (?:知情|消息)人士? 说法$ 暗示 预[期料] 扬言 按理 按说 "
    "^有.{1,4}(?:指出|表示|称|说)$"
)
# Each takes back, or leaves open, what the rest of the sentence says.
DENIALS = _any(
    "否认 辟谣 [驳]斥 反驳 澄清 谣[言传] 不属?实(?![用际]) 失实 捏造 虚构 杜撰 子虚乌有 假消息 [是系]假的 "
    "误[传读解] 并非如此 [无没]有?.{0,3}[依根证]据 [未待]经?.{0,4}[证核]实 不清楚 不确定 未知 不得而知 存疑 "
    "[传][闻言]$ 怀疑$ 无稽 胡说 造谣 诽谤 [无没]有?把握 不认[同可]"
)
CONDITIONS = _any(
    "如果 假[如若使设] 倘若? 若(?!干) 要是 ^如(?![今何此同下图题]) 万一 一旦 只要 只有 除非 否则 不然 前提 "
    "条件[是下] 情况下 取决于 视.+而定 ^视.+情况 为准 的话$ ^凡 要不是 若非 幸[亏好] 除了 "
    "^[经待].*(?:同意|批准|许可|通过|合格|确认|一致) (?<![已曾])经.+(?:同意|批准|许可)后 .方可 "
    "(?<![消删清排解拆切废免去根开扣剔])除(?![夕尘草湿]) ^[扣剔]除 除外 例外 [以之]外 唯独 不含 不包[括含] "
    "不在此[列限] 不受.*限 豁免 另[算计] [仅只]限 限于 [仅只][在对适]"
)
# Each limits the clause that it stands in.
LIMITS = _any(
    "最[多少迟晚早] 至[多少] 不[到足满] [不未]得?超过 [低高少多]于 [以之][上下内] (?<=[天日月年时钟周])内 "
    "为止 [仅只](?![有要]) 部分 少数 个别 局部 [暂临]时 几乎 差点 险些 [很极]少 小剂量 "
    "[满](?=[0-9一二两三四五六七八九十百千]) 有望 [拟或恐欲] 原则上 理论上 口头"
)
# A main clause with one of these states a rule, which a phrase of time or manner before it then limits.
RULES = _any("即可 [方才均皆][可能会] 可以 有权 应当 必须 不得 一律 将被 将会? [就则便会]")
# After a clause that offers or applies something, one that denies it or deals with it apart is an exception.
OFFERS = _any("可(?![能是]) 享 免费 予以 适用 所有 全[部场国] 一律 均(?![价值匀衡])")
EXCEPTIONS = _any("不(?![仅但断少错久同]) 无[效法] 另行")
# A clause that opens with one of these takes back a part of the one before.
CONTRASTS = word_set("但 但是 不过 可是 只是 然而")
# Before a clause's verb, one of these says that it follows from the clause before.
RESULTS = word_set("就 早就 便 才 才能 方可 即可")
# After one of these, a 的 at the end of a clause only stresses it: 这是我买的.
STRESSES = word_set("是 就是 都是 也是 不是 还是 挺 蛮 很 会")
QUALIFIERS = word_set("假 伪 前 原 副 准 疑似 潜在 所谓 约 近 超 逾")
# Any other adverb stays with its verb.
PLAIN_ADVERBS = word_set(
    "已 已经 也 还 又 都 就 才 却 则 正 正在 正式 终于 再次 再度 一直 仍 仍然 依然 纷纷 突然 成功 顺利 立即 "
    "迅速 很 非常 十分 更 共 均 其实 竟 竟然 真的 进一步 日前 分别 相继 先后 陆续 随后 随即 紧急 全面 明显 "
    "明确 积极 坚决 到底 究竟"
)
# Without the phrase that one of these opens, a verb says something else.
ARGUMENT_MARKERS = word_set("被 把 将 遭 给 对 向 比 与 和 跟 同 由 为")
# Before a comma, each of these governs the clauses that follow.
WISHES = word_set(
    "建议 提议 要求 呼吁 希望 期待 计划 打算 承诺 保证 警告 提醒 威胁 主张 设想 假设 规定 回应 决定"
)
# A clause that opens with one of these cannot stand alone.
LEADING = word_set(
    "面对 针对 随着 由于 因为 为了 虽然 尽管 即使 即便 无论 不管 经过 通过 截至 直至 直到 作为 得益于 受 继 "
    "比如 例如 哪怕 就算 等 等到 要不是"
)
