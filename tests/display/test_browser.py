"""The pages that commands write, in Chromium."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import spanwise
from spanwise import Doc

MARKUP = '</p></script><img src="x" onerror="document.title=1"><b>Oslo</b> &amp; "x" ' + "W" * 80
NESTED = Path(__file__).parent.parent / "stored/1/zh.spanwise"
UNIVERSITY = "歐陽雪飛往烏魯木齊大學。"  # the model finds a person, and a place inside an organisation


def show(page, name):
    page.goto(Path(name).absolute().as_uri())


def colours(locator):
    return locator.evaluate_all("all => all.map(each => getComputedStyle(each).backgroundColor)")


@pytest.fixture
def faults_in_both_themes(page, accessibility_faults):
    def faults():
        light = accessibility_faults(page)
        page.emulate_media(color_scheme="dark")
        return light + accessibility_faults(page)

    return faults


def test_the_page_of_analyze(page, run):
    assert run("analyze", "--text", MARKUP, "--text", "成都", "--only", "sentences", "-o", "a.html").code == 0
    show(page, "a.html")
    expect(page.locator(".text")).to_have_text([MARKUP, "成都"])
    assert page.locator("header").inner_text().split() == ["Spans", "2", "texts."]


def test_the_page_of_analyze_has_a_key_and_dates(page, run, faults_in_both_themes):
    Path("mail.csv").write_text(f"text,sent\n{UNIVERSITY},2024-05-06\n明天付款300元,\n", "utf-8")
    dates = "--reference-field", "sent", "--reference", "2025-03-12T10:00"
    layers = "--entities", NESTED, "--also", "amounts"
    assert run("analyze", "mail.csv", *layers, *dates, "-o", "a.html").code == 0
    show(page, "a.html")
    assert page.get_by_role("heading").all_inner_texts() == [
        "Spans in mail.csv",
        "Key",
        "mail.csv, line 2",
        "mail.csv, line 3",
    ]
    assert "written on Wednesday 2025-03-12 10:00, where a text has no" in page.locator("header").inner_text()
    assert page.locator("dt:text-is('Written') + dd").inner_text() == "Monday 2024-05-06 00:00"
    assert "from 0 to 1" in page.locator(".key").inner_text()
    key = dict(
        zip(page.locator(".key mark").all_inner_texts(), colours(page.locator(".key mark")), strict=True)
    )
    assert colours(page.locator(".text mark mark")) == [key["LOC"]]
    assert set(colours(page.locator(".text mark"))) == set(key.values())
    assert len(set(key.values())) == len(key)
    assert faults_in_both_themes() == []


def test_the_report_puts_gold_above_the_prediction(page, run):
    gold = {"text": "They moved to Dublin. " + MARKUP, "entities": [[14, 20, "<i>CITY"]]}
    Path("gold.jsonl").write_text(json.dumps(gold))
    assert run("evaluate", "en", "gold.jsonl", "--report", "report.html").code == 0
    show(page, "report.html")
    above, below = page.locator(".mistake").first.locator("mark.wrong").all()
    assert (above.text_content(), below.text_content()[:9]) == ("Dublin<i>CITY", "DublinLOC")
    assert above.bounding_box()["y"] < below.bounding_box()["y"]
    assert page.locator("svg circle").count() == len(spanwise.info()["en-entities"]["run"]["curve"])
    assert "labels that the model lacks: <i>CITY" in page.locator(".notes").inner_text()
    assert page.locator("img").count() == 0


def test_a_report_of_nested_spans_shows_those_that_were_right(page, run, accessibility_faults):
    spanwise.write(Doc(UNIVERSITY, entities=[(0, 3, "PER"), (5, 11, "ORG")]), "gold.jsonl")
    assert run("evaluate", NESTED, "gold.jsonl", "--report", "report.html").code == 0
    show(page, "report.html")
    gold, found = page.locator(".mistake > div").all()
    assert gold.locator("mark.beside").all_text_contents() == ["歐陽雪PER", "烏魯木齊大學ORG"]
    assert found.locator("mark.beside mark.wrong").text_content().startswith("烏魯木齊LOC")
    assert page.locator(".place").inner_text() == "gold.jsonl, line 1 · text 1"
    assert accessibility_faults(page) == []


def test_a_report_of_many_labels_fits_and_can_be_narrowed(page, run, faults_in_both_themes):
    labels = [f"long_label_{letter}" for letter in "abcdefghijklmnopq"]
    docs = [Doc(f"see {label}", entities=[(4, 16, label)]) for label in labels]
    docs += [
        Doc("nothing", entities=[(0, 7, labels[0])]),
        Doc("see long_label_b", entities=[(0, 16, labels[2])]),
    ]
    spanwise.write(docs, "gold.jsonl")
    patterns = [f"--pattern={label}={label}" for label in labels]
    options = *patterns, "--labels", ",".join(labels), "--report", "report.html"
    assert run("evaluate", "en", "gold.jsonl", *options).code == 0
    show(page, "report.html")
    assert len(set(colours(page.locator(".bar")))) == len(labels)
    missed = page.get_by_role("columnheader", name="missed").bounding_box()
    assert missed["x"] + missed["width"] < 360

    def shown():
        return page.locator("summary b:visible").all_inner_texts(), page.locator(".mistake:visible").count()

    assert shown() == (["1 boundary", "1 missed"], 2)
    for label, expected in zip(labels, ("1 missed", "1 boundary", "1 boundary"), strict=False):
        page.get_by_role("radio", name=label).check()
        assert shown() == ([expected], 1)
    assert faults_in_both_themes() == []

    page.set_viewport_size({"width": 1000, "height": 700})
    assert page.get_by_label("Confusion").evaluate("table => table.scrollWidth <= table.clientWidth")
    page.set_viewport_size({"width": 360, "height": 700})


def test_the_accessibility_check_finds_faults(page, accessibility_faults):
    page.set_content('<p style="color: #ccc">faint</p>')
    assert any(fault.startswith("color-contrast") for fault in accessibility_faults(page))
