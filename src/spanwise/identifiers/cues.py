"""Cues: the words that say what the number after them is, such as "card" and 身份证."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ahocorasick_rs import AhoCorasick, MatchKind

from spanwise.identifiers.folding import lowered

# By kind, in lower case and simplified. An underscore stands for a space.
_WORDS = {
    "PHONE": """phone phones telephone tel mobile mob cell cellphone fax call calls called calling dial ring
        whatsapp sms text texted message messages voicemail hotline helpline landline contact reach ph
        my_number his_number her_number your_number our_number new_number this_number answering
        desk: home: work: office: direct: t: m:
        电话 手机 座机 传真 热线 致电 拨打 来电 联系 联络 手提 回电 请打 客服""",
    "CARD": "card cards cc visa mastercard amex maestro unionpay 卡号 银行卡 信用卡 借记卡 储蓄卡",
    "IBAN": "iban",
    "ID": """id identity_card identification ssn social_security passport licence license nino
        national_insurance tax_id taxpayer ein tin itin mrn aadhaar nric hkid acct a/c sort_code vin
        身份证 身分证 证件 护照 驾驶证 驾照 军官证 通行证 居留证 社保 医保 信用代码 税号 识别号 统一编号
        营业执照 账号 帐号 账户 帐户 工号 学号 学籍号 证号
        病历号 病案号 住院号 门诊号 保单号 会员号 案号 微信 qq 车架号""",
    # These name an ID only with "number" or the like after them.
    "RECORD": """account application applications case cases claim file docket policy member membership
        patient record customer client employee student staff nhs insurance medicare tax vat company
        registration routing prisoner badge personal""",
    "PLATE": "plate plates reg vehicle_registration car_registration 车牌 牌照 号牌 车号",
    "POSTCODE": "zip zipcode postcode post_code postal_code pin_code pincode 邮编 邮政编码 邮递区号",
    "ADDRESS": """address addresses addr live_at lives_at lived_at living_at live_on lives_on resides_at
        residing_at located_at located_on situated_at ship_to shipped_to deliver_to delivered_to sent_to
        send_it_to moved_to 地址 住址 住所 所在地区 寄到 寄往 寄至 送到 送至 家住 现住""",
    # What follows these is nobody's number, whatever it looks like.
    "OTHER": """order invoice tracking isbn issn sku serial version build timestamp barcode transaction
        order_id transaction_id 订单 单号 运单 流水号 发票 版本 条码 序列号 批号 货号 时间戳""",
}
_NUMBER_WORD = r"(?:numbers?|nos?|nr|num|code|ref|reference)(?![a-z])|#"
_FILLER = (
    r"(?:is|was|are|reads|me|us|him|her|them|at|on|to|my|the|as|card|details)(?![a-z])|'s"
    r"|号码|编号|方式|[号码是为卡我件]|如下|改成|改为|换成"
)
# What may stand between a cue and its value, if the cue is to be close.
_GAP = re.compile(rf"(?:[\s:=.,，()\[\]【】\"'“”*|_-]|{_NUMBER_WORD}|{_FILLER}){{0,16}}")
_BREAK = re.compile(r"[0-9\0。；]|\n\s*\n")
_REACH = 40  # characters


class Cue(NamedTuple):
    kind: str
    end: int
    value: int  # where its value would start: past any "number", "is" or colon


@cache
def _matcher() -> tuple[AhoCorasick, list[str]]:
    kinds = {word.replace("_", " "): kind for kind, words in _WORDS.items() for word in words.split()}
    return AhoCorasick(list(kinds), matchkind=MatchKind.LeftmostLongest), list(kinds.values())


class Cues:
    """The cues of one text."""

    def __init__(self, text: str) -> None:
        matcher, kinds = _matcher()
        self._text = text = lowered(text).replace("_", " ")  # as in a column named id_number
        self._cues: list[Cue] = []
        for word, start, end in matcher.find_matches_as_indexes(text):
            if text[start] <= "z" and (
                "a" <= text[start - 1 : start] <= "z" or "a" <= text[end : end + 1] <= "z"
            ):
                continue
            gap, kind = _GAP.match(text, end), kinds[word]
            assert gap
            if kind == "CARD" and self._cues and self._cues[-1].kind == "ID" and self._cues[-1].value >= end:
                continue  # "ID card"
            if kind != "RECORD" or re.search(_NUMBER_WORD, gap[0]):
                self._cues.append(Cue("ID" if kind == "RECORD" else kind, end, gap.end()))
        self._ends = [cue.end for cue in self._cues]

    def __iter__(self) -> Iterator[Cue]:
        return iter(self._cues)

    def before(self, place: int) -> tuple[str | None, bool]:
        """Give the kind of the nearest cue before a place, and whether only filler stands between them."""
        if at := bisect_right(self._ends, place):
            cue = self._cues[at - 1]
            if place <= cue.value:
                return cue.kind, True
            if place - cue.end <= _REACH and not _BREAK.search(self._text, cue.end, place):
                return cue.kind, False
        return None, False
