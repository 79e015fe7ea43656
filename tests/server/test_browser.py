"""The service's pages, in Chromium."""

from playwright.sync_api import expect

import spanwise

MARKUP = '</p></script><img src="x" onerror="document.title=1"><b>Oslo</b> &amp; "x" ' + "W" * 80


def analyze(page, text):
    page.get_by_label("Text", exact=True).fill(text)
    page.get_by_role("button", name="Analyze").click()


def row(page, title):
    return page.locator(f"dt:text-is('{title}') + dd")


def test_chinese(page, served):
    page.goto(served.url)
    page.get_by_label("Written at").fill("2025-03-12T10:00")
    analyze(page, "记者张伟明天去上海。")
    doc = spanwise.analyze("记者张伟明天去上海。")
    person, place = (f"{each.text}{each.label} {each.score:.2f}" for each in doc.entities)
    expect(page.locator(".text mark")).to_have_text([person, "明天2025年3月13日（周四）", place])
    expect(row(page, "Words").locator("mark")).to_have_text([word.text for word in doc.words])
    expect(page.get_by_label("Token")).to_be_hidden()


def test_english_has_a_summary(page, served):
    page.goto(served.url)
    page.get_by_role("button", name="English example").click()
    text = page.get_by_label("Text", exact=True).input_value()
    expect(row(page, "Summary")).to_have_text(spanwise.summarize(text).text)


def test_a_question(page, served):
    page.goto(served.url)
    page.get_by_label("Question").fill("Where?")
    analyze(page, "Ivy flew to Lima.")
    expect(row(page, "Answers").locator("mark").first).to_contain_text("Lima")


def test_a_text_stays_text(page, served):
    page.goto(served.url)
    analyze(page, MARKUP)
    expect(row(page, "Words")).to_contain_text("onerror")
    assert page.locator("#result img, #result b").count() == 0
    assert page.title() == "Spanwise"


def test_refusals_are_shown_and_the_token_can_be_given(page, guarded):
    page.goto(guarded.url)
    analyze(page, "成都")
    expect(page.get_by_role("alert")).to_contain_text("token is missing")
    page.get_by_label("Token").fill("sesame")
    analyze(page, "成都" * 100)
    expect(page.get_by_role("alert")).to_contain_text("over 200 bytes")
    analyze(page, "成都")
    expect(row(page, "Words")).to_have_text("成都")
    expect(page.get_by_role("alert")).to_be_empty()


def test_the_api_page_needs_no_network(page, served):
    page.goto(f"{served.url}/docs")
    expect(page.locator(".opblock-summary-path")).to_have_text(
        ["/analyze", "/keywords", "/summarize", "/redact", "/restore", "/answer", "/health", "/metrics"]
    )
