"""English phrases, on Wednesday 12 March 2025 at 10:00. The expected values are model-labelled."""

import pytest

from spanwise import find_times

REFERENCE = "2025-03-12T10:00"

# A value, and phrases that have it.
PHRASES = {
    "2025-03-05": "March 5, 2025|5 March 2025|the fifth of March|Mar. 5th|3/5/25|2025-03-05|05-Mar-2025"
    "|20250305"
    "|a week ago|last Wednesday|Wednesday, March 5",
    "2025-03-14": "the day after tomorrow|this Friday|in two days|2 business days from now|Friday this week",
    "2025-03-25": "two weeks from Tuesday|the Tuesday after next|25.03.2025",
    "2025-04-25": "the last Friday of next month",
    "2025-03-31": "the last business day of the month",
    "2025-06-13": "Friday the 13th",
    "2025-04-18": "Good Friday|two days before Easter|the Friday before Easter",
    "2025-11-28": "Black Friday 2025|the day after Thanksgiving 2025",
    "2025-01-29": "Chinese New Year",
    "2024-03-12": "this time last year",
    "2025-03-13T14:30": "tomorrow at 2:30pm|2.30 p.m. tomorrow|half past two tomorrow"
    "|tomorrow afternoon at 2:30"
    "|Thursday 14:30|two thirty pm on Thursday",
    "2025-03-12T16:45": "quarter to five|a quarter to 5 pm",
    "2025-03-12T11:30": "in an hour and a half|90 minutes from now",
    "2025-03-13T00:00": "midnight|tonight at 12",
    "2025-03-11TNI": "last night|Tuesday night",
    "2025-W13": "the week after next|the week of March 26|week 13|2025-W13",
    "2025-05-05/2025-05-06": "5 and 6 May|May 5 and 6, 2025",
    "2025-W12-WE": "next weekend",
    "2025-05": "early May|the end of May|mid-May 2025",
    "2024-Q3": "Q3 2024|the third quarter of last year",
    "2025-H1": "the first half of 2025",
    "2023-SU": "summer 2023|the summer of '23",
    "1984": "1984|nineteen eighty-four",
    "2024": "last year|twenty twenty-four|FY2024",
    "198": "the 1980s|the late '80s|the eighties",
    "18": "the 19th century",
    "BC0044": "44 BC",
    "PT1H30M": "an hour and a half|1.5 hours|1 hr 30 min|1h30m|one and a half hours",
    "P3D": "three days|the next 3 days|the first three days of May",
    "PXW": "a few weeks|several weeks",
    "FUTURE_REF": "in a few minutes|the near future",
    "2025-03-12T22:00/2025-03-13T02:00": "from 10pm to 2am",
    "2025-03-14T14:00/2025-03-14T16:00": "between 2 and 4pm on Friday|Friday 2-4pm|Friday from 2 to 4",
    "2025-03-13T06:00/2025-03-13T09:00": "tomorrow from 6 to 9am",
    "2024-03-03/2024-03-05": "March 3-5, 2024|3 to 5 March 2024",
    "2019-12-28/2020-01-03": "Dec 28 - Jan 3, 2020",
    "2019/..": "since 2019|from 2019 onwards",
    "../2025-03-14": "by Friday|by EOD Friday|until the day after tomorrow",
    "XXXX-WXX-1T09:00": "every Monday at 9am|Mondays at 9|weekly on Monday at 9:00",
    "XXXX-XX-15": "the 15th of each month|every month on the 15th",
    "P2W": "every other week|fortnightly",
}
NOT_TIMES = (
    "May I go? You may march.|I sat in the sun.|It costs 1999 dollars|version 2.10.12|Room 2024"
    "|he is 5 years old"
    "|a second chance|look at 5 things|a quarter of the votes|add 1/2 cup|call 555-1234"
    "|a fall in prices|John 3:16"
    "|open 24/7|in her 30s|the 1st prize|Do they need a van, or are we fine?|good morning"
)


@pytest.mark.parametrize(
    ("phrase", "value"), [(each, value) for value, row in PHRASES.items() for each in row.split("|")]
)
def test_phrase(phrase, value):
    found = find_times(f"Note: {phrase}!", reference=REFERENCE)
    assert [(time.text, time.value) for time in found] == [(phrase, value)]


@pytest.mark.parametrize("text", NOT_TIMES.split("|"))
def test_not_a_time(text):
    assert find_times(text, reference=REFERENCE) == ()


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("We met on Friday.", "2025-03-07"),
        ("We will meet on Monday.", "2025-03-17"),
        ("He died in April.", "2024-04"),
        ("They announced a vote on April 2.", "2025-04-02"),
        (
            "She came on 3 May 2020. The following day she left. Two years later she was back.",
            "2020-05-03 2020-05-04 2022",
        ),
        ("It rained in June and July of 1973.", "1973-06 1973-07"),
        ("Sales in the third quarter were $5 million, up from a year earlier.", "2025-Q3 2024-Q3"),
        ("every Monday and Wednesday at 7pm", "XXXX-WXX-1T19:00 XXXX-WXX-3T19:00"),
        ("It is due on March\n20, 2026.", "2026-03-20"),
        ("It runs on May 5, 7 and 9.", "2025-05-05 2025-05-07 2025-05-09"),
        ("On May 5, 7 people came.", "2024-05-05"),
        ("Call me at 5.", "2025-03-12T17:00"),
        ("We finished in two weeks.", "P2W"),
    ],
)
def test_in_a_document(text, values):
    assert [time.value for time in find_times(text, reference=REFERENCE)] == values.split()
