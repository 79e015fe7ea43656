"""The English words that govern a claim, by what they do to it."""

import re

from spanwise.summary.sentences import word_set


def _inflected(stems: str) -> frozenset[str]:
    """Give the regular forms of verbs and nouns. Some are no words, which does no harm."""
    forms = set()
    for stem in stems.split():
        forms |= {stem + ending for ending in ("", "s", "es", "ed", "ing", stem[-1] + "ed", stem[-1] + "ing")}
        if stem[-1] in "ey":
            forms |= {stem[:-1] + ending for ending in (("ed", "ing") if stem[-1] == "e" else ("ies", "ied"))}
    return frozenset(forms)


MODALS = word_set("can could may might must shall should will would ought cannot can't won't")
# What follows one of these is given as fact, so the report may go. After any other verb it stays.
REPORTS = _inflected(
    "say tell announce report confirm add note reveal show explain learn disclose indicate write state "
    "stress emphasize emphasise"
) | word_set("said told shown learnt wrote")
# That a person did one of these is an allegation, whoever reports it.
WRONGS = word_set(
    "stole stolen robbed murdered raped assaulted abused molested stabbed bribed defrauded embezzled "
    "laundered smuggled forged falsified cheated lied misled harassed kidnapped tortured poisoned conspired "
    "rigged violated plagiarised plagiarized strangled punched swindled"
)
# Each puts what it speaks of in doubt: by denying it, or by giving it as a belief, a charge or hearsay.
DOUBTS = _inflected(
    "deny denial refute rebut dispute disprove debunk contradict retract dismiss reject pretend fabricate "
    "doubt suspect suspicion believe belief think assume suppose guess reckon imagine speculate speculation "
    "wonder fear worry hope seem suggest suggestion hint imply predict allege allegation accuse accusation "
    "accuser claim contend assert assertion insist argue blame testify indictment lawsuit complaint "
    "prosecutor prosecution plaintiff critic opponent activist sceptic skeptic rumour rumor gossip hearsay "
    "legend myth hoax joke tabloid"
) | word_set(
    "thought false falsely untrue wrong wrongly incorrect incorrectly inaccurate mistaken mistakenly "
    "erroneous erroneously baseless unfounded groundless bogus misleading unproven unconfirmed unverified "
    "unsubstantiated anonymous unclear uncertain unsure doubtful unlikely likely sceptical skeptical "
    "allegedly reportedly supposedly purportedly reputedly ostensibly apparently seemingly presumably "
    "perhaps maybe possibly probably arguably hopefully contested"
)
# Each changes the noun, number or adjective that it stands before.
QUALIFIERS = word_set(
    "alleged suspected possible potential probable apparent supposed purported so-called would-be fake mock "
    "attempted planned proposed draft expected estimated partial temporary few fewer little some most many "
    "several certain half only almost nearly barely partly partially less least too"
)
# Any other adverb stays with its verb.
PLAIN_ADVERBS = word_set(
    "also now already just recently finally officially formally today yesterday still then again currently "
    "later earlier today here there so thus however meanwhile really actually successfully quickly suddenly "
    "eventually immediately subsequently soon once back even very twice strongly publicly"
)
IRREGULAR_PASTS = word_set(
    "was were had did became began bought broke brought built came caught chose drew drove fell felt flew "
    "fought found gave got grew held kept knew led left lost made met paid ran rose sang sank sat saw sent "
    "shot sold spent spoke stood struck swept threw took went withdrew won wore hit beat cut put set shut "
    "quit"
)
TIMES = word_set(
    "monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight week month "
    "year morning afternoon evening night weekend january february march april june july august september "
    "october november december jan. feb. aug. sept. oct. nov. dec."
)
RELATIVES = word_set("who whom whose which")
WH_WORDS = RELATIVES | word_set("when whenever where wherever why how what whatever whoever")
# The tagger often takes these for prepositions where they open a clause.
TEMPORAL = word_set("after as before since until")
SUBJECT_PRONOUNS = word_set("i he she we they")
FIRST_PERSON = word_set("i me my we our")
POSSESSIVES = word_set("my your his her its our their")
# Neither word of these stands without the other.
PAIRS = word_set(
    "according_to contrary_to due_to owing_to prior_to thanks_to ahead_of because_of instead_of regardless_of"
)
# A verb is not complete without one of these that follows it.
COMPLETING = word_set("of to into with as from up out off down on for")

_NUMBER = (
    r"(?:\W*\d|(?:an? )?(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w{3,5}ty"
    r"|hundred|thousand|million|half|third|quarter)\b)"
)


def _phrases(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?![\w-])")


# These match in a sentence's words, in lower case and joined by spaces, with a comma for each break.
CONDITION = _phrases(
    r"(?:even )?if|unless|provid(?:ed|ing) that|(?<=, )provid(?:ed|ing)|assuming|supposing|[as][so] long as"
    r"|on (?:the )?condition|in case|in the event|subject to|pending|depending"
    r"|(?:contingent|conditional) (?:up)?on"
    r"|barring|failing which|(?<=, )otherwise|or else|until|till|\w+ permitting|^(?:should|were|had|without)"
    r"|except(?:ing|ed)?|excluding|exempt(?:ed)?|with the exception|(?:apart|aside) from|other than|besides"
    r"|save (?:for|in|where|when|as)|not (?:including|counting)|(?:but|though|although) (?:not|never|only)"
    r"|(?:all|every\w*|any\w*|no\w+|every \w+) but|but for|to the extent|insofar as|not included"
    r"|with(?:out)? (?:[\w'’]+ ){0,3}(?:approval|consent|permission)"
    r"|(?<!not )(?<!the )(?<!'s )(?<!of )only(?! a |\W*\d)|solely|exclusively"
)
# In a rule, an offer or a forecast these limit it. In a story they only tell when, or how much.
RESTRICTION = _phrases(
    r"when(?! it comes)|whenever|once|within|(?:no|not) (?:later|earlier|more|less|fewer) than|at most"
    rf"|(?:a )?(?:maximum|minimum)"
    rf"|(?:up to|over|under|above|below|aged|for|after|before|than|at least)(?= {_NUMBER})"
    r"|in (?:\w+ )?(?:doses|amounts|quantities|cases|moderation|theory|principle|part|mice|rats|animals)"
)
# A report from one of these is hearsay.
HEARSAY = _phrases(
    r"sources|insiders?|(?:people|person) (?:familiar|close|briefed)|social media|by [\w'’]+ account"
)
BOUND = _phrases(
    r"(?:up to|at (?:least|most)|(?:no )?(?:more|less|fewer) than|as (?:many|much|few|little) as|over|under)"
    rf"(?= {_NUMBER})"
)
BODIES = word_set(
    "company firm bank government group agency council airline union club ministry maker retailer"
)
