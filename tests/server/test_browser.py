"""The service's pages, in Chromium, on a small phone's screen."""

from datetime import datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

import spanwise

MARKUP = '</p></script><img src="x" onerror="document.title=1"><b>Oslo</b> &amp; "x" ' + "W" * 80
NESTED = Path(__file__).parents[1] / "stored" / "1" / "zh.spanwise"


@pytest.fixture
def front(page, served):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(served.url)
    return page


@pytest.fixture
def faults(accessibility_faults):
    """What axe finds in the light and in the dark, once the result has faded in."""

    def faults(page):
        expect(page.locator("#result")).to_have_css("opacity", "1")
        found = accessibility_faults(page)
        page.emulate_media(color_scheme="dark")
        return found + accessibility_faults(page)

    return faults


def box(page):
    return page.get_by_label("Text", exact=True)


def press(page, name):
    page.get_by_role("button", name=name).click()


def analyze(page, text):
    box(page).fill(text)
    press(page, "Analyze")


def switch(page, name):
    return page.get_by_role("checkbox", name=name, exact=True)


def row(page, title):
    return page.locator(f"dt:text-is('{title}') + dd")


def test_chinese(front):
    front.get_by_label("Written at").fill("2025-03-12T10:00")
    analyze(front, "记者张伟明天去上海。")
    doc = spanwise.analyze("记者张伟明天去上海。")
    person, place = (f"{each.text}{each.label} {each.score:.2f}" for each in doc.entities)
    expect(front.locator(".text mark")).to_have_text([person, "明天2025年3月13日（周四）", place])
    expect(row(front, "Words").locator("mark")).to_have_text([word.text for word in doc.words])
    expect(front.locator(".text")).to_be_in_viewport(ratio=1)
    expect(front.get_by_label("Token")).to_be_hidden()
    sizes = "notes => notes.map(note => parseFloat(getComputedStyle(note).fontSize))"
    assert min(front.locator("mark small").evaluate_all(sizes)) >= 12
    switch(front, "Summary").check()
    expect(row(front, "Summary")).to_contain_text(doc.text)


def test_every_switch_shows_what_the_library_gives(front, faults):
    press(front, "English example")
    text = box(front).input_value()
    keywords = [each.text for each in spanwise.keywords(text)]
    expect(row(front, "Keywords").locator("mark")).to_have_text(keywords)
    expect(row(front, "Amounts")).to_contain_text("4,000,000 USD")
    expect(row(front, "Identifiers")).to_contain_text("helen@example.com")
    assert row(front, "Summary").count() == row(front, "Redacted").count() == 0
    for each in front.get_by_role("checkbox").all():
        each.check()
    expect(row(front, "Redacted").locator("p")).to_have_text(spanwise.redact(text).text)
    expect(row(front, "Summary")).to_have_text(spanwise.summarize(text).text)
    expect(row(front, "Words").locator("small")).to_have_text(
        [word.pos for word in spanwise.analyze(text, also=["pos"]).words]
    )
    assert faults(front) == []
    for each in front.get_by_role("checkbox").all():
        each.uncheck()
    expect(front.locator("#result")).to_have_text(text)


def test_the_language_and_the_threshold_apply_and_redaction_stays_cautious(front):
    text = "Peter Holmes flies to Dublin,\u202a tomorrow\u202c.\nWrite to <peter@example.com>."
    front.context.grant_permissions(["clipboard-read", "clipboard-write"])
    switch(front, "Redacted").check()
    front.get_by_label("Threshold").fill("1")
    analyze(front, text)
    press(front, "Copy")
    expect(row(front, "Redacted")).to_contain_text("Copied.")
    assert front.evaluate("navigator.clipboard.readText()") == spanwise.redact(text).text != text
    assert front.locator("mark[title^=PER]").count() == len(
        [each for each in spanwise.analyze(text, threshold=1).entities if each.label == "PER"]
    )
    assert "\\u202" not in front.locator("#result").text_content()
    front.get_by_label("Threshold").fill("7")
    expect(front.get_by_role("alert")).to_contain_text("from 0 to 1")
    front.get_by_label("Threshold").fill("")
    analyze(front, "明天")
    expect(row(front, "Times")).to_contain_text("明天")
    front.get_by_label("Language").select_option("en")
    expect(row(front, "Times")).to_have_count(len(spanwise.find_times("明天", lang="en")))


def test_times_follow_the_clock_and_then_the_field(front):
    front.clock.set_fixed_time(datetime(2025, 3, 12, 20))
    analyze(front, "See you tomorrow.")
    expect(row(front, "Times")).to_contain_text("2025-03-13")
    front.clock.set_fixed_time(datetime(2025, 3, 13, 6))
    press(front, "Analyze")
    expect(row(front, "Times")).to_contain_text("2025-03-14")
    front.get_by_label("Written at").fill("2020-01-01T10:00")
    expect(row(front, "Times")).to_contain_text("2020-01-02")
    press(front, "Use now")
    expect(row(front, "Times")).to_contain_text("2025-03-14")
    box(front).press("!")
    expect(front.get_by_role("status")).to_contain_text("Analyze again")


def test_examples_lose_no_text_of_the_users(front):
    box(front).fill("My own text")
    press(front, "中文示例")
    press(front, "English example")
    box(front).fill("A second one")
    press(front, "Restore my text")
    expect(box(front)).to_have_value("My own text")
    press(front, "Restore my text")
    expect(box(front)).to_have_value("A second one")
    press(front, "English example")
    box(front).press("Control+z")
    expect(box(front)).to_have_value("A second one")


def test_a_first_request_shows_that_it_runs_and_a_failure_is_on_the_screen(front, served):
    held = []
    front.route(f"{served.url}/", lambda route: held.append(route))
    with front.expect_request(f"{served.url}/"):
        analyze(front, "A long line.\n" * 40)
    expect(front.get_by_role("status")).to_have_text("Analyzing…")
    expect(front.get_by_role("status")).to_be_in_viewport()
    held[0].abort()
    expect(front.get_by_role("alert")).to_contain_text("did not answer")
    expect(front.get_by_role("alert")).to_be_in_viewport(ratio=1)


def test_a_question(front, faults):
    front.get_by_label("Question").fill("Where?")
    analyze(front, "Ivy flew to Lima.")
    expect(row(front, "Answers").locator("mark").first).to_contain_text("Lima")
    assert faults(front) == []


def test_a_model_of_nested_spans_has_its_own_switches(page, serving, faults):
    with serving("--model", NESTED) as nested:
        page.goto(nested.url)
        switch(page, "Redacted").check()
        analyze(page, "周宁飞往苏州大学。")
        expect(page.locator("mark[title^=ORG] > mark[title^=LOC]")).to_contain_text("苏州")
        expect(row(page, "Redacted")).to_contain_text("[PER_1]飞往苏州大学。")
    assert switch(page, "Times").count() == 0
    expect(page.get_by_label("Language")).to_be_hidden()
    expect(page.get_by_label("Written at")).to_be_hidden()
    assert faults(page) == []


def test_a_text_stays_text(front):
    switch(front, "Redacted").check()
    switch(front, "Summary").check()
    analyze(front, MARKUP)
    expect(row(front, "Words")).to_contain_text("onerror")
    assert front.locator("#result img, #result b").count() == 0
    assert front.title() == "Spanwise"


def test_the_token_can_be_given_when_the_service_comes_back_with_one(front, served, guarded, faults):
    front.route(f"{served.url}/", lambda route: route.fulfill(response=route.fetch(url=guarded.url)))
    analyze(front, "成都")
    expect(front.get_by_role("alert")).to_contain_text("token is missing")
    expect(front.get_by_label("Token")).to_be_focused()
    assert faults(front) == []
    front.get_by_label("Token").fill("sesame")
    analyze(front, "成都" * 100)
    expect(front.get_by_role("alert")).to_contain_text("over 200 bytes")
    analyze(front, "成都")
    expect(row(front, "Words")).to_have_text("成都")
    expect(front.get_by_role("alert")).to_be_empty()


def test_the_api_page_needs_no_network(page, served):
    page.goto(f"{served.url}/docs")
    expect(page.locator(".opblock-summary-path")).to_have_text(
        ["/analyze", "/keywords", "/summarize", "/redact", "/restore", "/answer", "/health", "/metrics"]
    )
