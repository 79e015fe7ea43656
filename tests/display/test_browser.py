"""The pages that commands write, in Chromium."""

import json
from pathlib import Path

from playwright.sync_api import expect

import spanwise

MARKUP = '</p></script><img src="x" onerror="document.title=1"><b>Oslo</b> &amp; "x" ' + "W" * 80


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


def test_the_accessibility_check_finds_faults(page, accessibility_faults):
    page.set_content('<p style="color: #ccc">faint</p>')
    assert any(fault.startswith("color-contrast") for fault in accessibility_faults(page))
