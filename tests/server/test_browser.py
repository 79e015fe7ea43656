"""Every page, in Chromium. CHROMIUM may name its program."""

import json
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import spanwise

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
MARKUP = '</p></script><img src="x" onerror="document.title=1"><b>Oslo</b> &amp; "x" ' + "W" * 80
PATIENCE = 120_000  # milliseconds


@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not program:
        pytest.skip("Chromium is not installed.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture
def page(browser):
    """A phone's screen. Nothing may come from elsewhere, break the page's policy or stick out at its side."""
    page, faults = browser.new_page(viewport={"width": 360, "height": 700}), []
    page.set_default_timeout(PATIENCE)
    own = ("http://127.0.0.1:", "file:", "data:")
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert not faults
    page.close()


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
        ["/analyze", "/summarize", "/redact", "/restore", "/answer", "/health", "/metrics"]
    )


def test_the_page_of_analyze(page, run):
    assert run("analyze", "--text", MARKUP, "--text", "成都", "--only", "sentences", "-o", "a.html").code == 0
    page.goto(Path("a.html").absolute().as_uri())
    expect(page.locator(".text")).to_have_text([MARKUP, "成都"])


def test_the_report_puts_gold_above_the_prediction(page, run):
    gold = {"text": "They moved to Dublin. " + MARKUP, "entities": [[14, 20, "<i>CITY"]]}
    Path("gold.jsonl").write_text(json.dumps(gold))
    assert run("evaluate", "en", "gold.jsonl", "--report", "report.html").code == 0
    page.goto(Path("report.html").absolute().as_uri())
    above, below = page.locator(".mistake").first.locator("mark").all()
    assert (above.text_content(), below.text_content()[:9]) == ("Dublin<i>CITY", "DublinLOC")
    assert above.bounding_box()["y"] < below.bounding_box()["y"]
    assert page.locator("svg circle").count() == len(spanwise.info()["en-entities"]["run"]["curve"])
    assert page.locator("img").count() == 0
