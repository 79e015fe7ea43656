import json
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families

import spanwise
from spanwise import Doc

NOW = "2025-03-12T10:00"
TEXTS = ["张伟明天在成都招聘", "", "Lena Voss flies to Oslo from March to May.", "half a pair \ud83d\0"]
LONG = "The city council, which met late on Monday after weeks of talks, has approved a new bridge."


def post(served, path="/analyze", **fields):
    return served.client.post(path, content=json.dumps(fields))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"only": ["words"], "standard": "pku"},
        {"threshold": 0.1, "lang": "zh"},
        {"ranges": False, "zone": "+08:00"},
    ],
)
def test_it_gives_what_the_library_gives(served, options):
    expected = [spanwise.analyze(text, reference=NOW, **options).to_dict() for text in TEXTS]
    assert post(served, texts=TEXTS, reference=NOW, **options).json() == {"docs": expected}


def test_a_text_may_have_its_own_time_and_fields(served):
    texts = [{"text": "明天", "reference": "2020-01-01", "id": 7}, {"text": "明天"}]
    own = Doc("明天", reference="2020-01-01", meta={"id": 7})
    expected = [spanwise.analyze(each, reference=NOW).to_dict() for each in (own, "明天")]
    assert post(served, texts=texts, reference=NOW).json()["docs"] == expected


def test_concurrent_clients_get_their_own_replies_beside_bad_ones(served):
    def ask(day):
        text = {"text": f"明天{day}", "reference": "never" if day % 7 == 0 else f"2025-03-{day:02}"}
        reply = post(served, texts=[text])
        return reply.status_code == 200 and [
            (d["text"], d["times"][0]["value"][:10]) for d in reply.json()["docs"]
        ]

    with ThreadPoolExecutor(30) as pool:
        found = list(pool.map(ask, range(1, 31)))
    assert found == [day % 7 != 0 and [(f"明天{day}", f"2025-03-{day + 1:02}")] for day in range(1, 31)]


def test_summaries(served):
    expected = spanwise.summarize(LONG, max_words=7)
    assert 0 < len(expected.text) < len(LONG)
    assert post(served, "/summarize", texts=[LONG], max_words=7).json() == {"summaries": [expected.to_dict()]}


def test_answers(served):
    reply = post(
        served, "/answer", question="Where?", texts=["Ivy flew to Lima.", "Omar flew to Oslo."], top=1
    )
    assert [[span["text"] for span in spans] for spans in reply.json()["answers"]] == [["Lima"], ["Oslo"]]


def test_a_model_for_answers_may_be_served_alone(serving, answers_model):
    with serving("--model", answers_model) as alone:
        assert post(alone, "/answer", question="Who?", texts=["Ivy flew to Lima."]).status_code == 200
        assert "answers questions" in post(alone, texts=["a"]).json()["detail"]
        assert "Ivy" in post(alone, "/", question="Who?", text="Ivy flew to Lima.").text


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("/analyze", b"", "not JSON"),
        ("/analyze", b'{"texts": ["\xff"]}', "UTF-8"),
        ("/analyze", b"[" * 100_000, "not JSON"),
        ("/analyze", b'{"texts": [{"text": "a", "id": 1e999}]}', "not a finite number"),
        ("/analyze", b'["a"]', "not a JSON object"),
        ("/analyze", {"texts": "a"}, "texts: Input should be a valid list"),
        ("/analyze", {"texts": ["a", 7]}, "texts.1"),
        ("/analyze", {"texts": ["a"], "\ud83d": 1}, "The fields are"),
        ("/analyze", {"texts": ["a"], "only": ["names"]}, "only.0"),
        ("/analyze", {"texts": ["a"], "reference": "soon"}, "is not a time"),
        ("/analyze", {"texts": ["a"], "zone": "../UTC"}, "is not a time zone"),
        ("/analyze", {"texts": ["a"], "model": "my.spanwise"}, "model: Extra inputs"),
        ("/analyze", {"texts": ["a"], "dictionary": "words.txt"}, "dictionary: Extra inputs"),
        ("/summarize", {"texts": ["a"], "model": "my.spanwise"}, "model: Extra inputs"),
        (
            "/summarize",
            {"texts": ["a"], "method": "match"},
            "method: Input should be 'compress' or 'extract'",
        ),
        ("/summarize", {"texts": ["Идёт дождь"]}, "language. For whole sentences, give the method"),
        ("/answer", {"texts": ["a"], "question": ""}, "The question has 0 units"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_request_gets_one_line(served, path, body, message):
    reply = served.client.post(path, content=body if isinstance(body, bytes) else json.dumps(body))
    assert reply.status_code == 422
    assert message in reply.json()["detail"]


def test_health_and_metrics(served):
    def counts():
        families = text_string_to_metric_families(served.client.get("/metrics").text)
        return {
            (each.name, *each.labels.values()): each.value for family in families for each in family.samples
        }

    assert served.client.get("/health").json()["status"] == "ok"
    before = counts()
    post(served, texts=["abc", "de"])
    served.client.get("/no/such/route")
    grown = {key: value - before.get(key, 0) for key, value in counts().items()}
    assert (
        grown["spanwise_requests_total", "/analyze", "200"]
        == grown["spanwise_requests_total", "other", "404"]
        == 1
    )
    assert grown[("spanwise_characters_total",)] == 5


def test_the_examples_of_the_description_work(served):
    schemas = served.client.get("/openapi.json").json()["components"]["schemas"]
    for name in ("Analyze", "Summarize", "Answer"):
        [example] = schemas[f"{name}Request"]["examples"]
        assert post(served, f"/{name.lower()}", **example).status_code == 200


def test_bad_settings_are_refused_before_it_serves(run, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Give another --host or --port" in run("serve", "--port", taken.getsockname()[1]).err
    assert "does not answer questions" in run("serve", "--answers", "en").err
    monkeypatch.setenv("SPANWISE_TOKEN", "")
    assert "The token is empty" in run("serve").err
    monkeypatch.setattr("spanwise.errors.find_spec", lambda module: None)
    assert 'pip install ".[serve]"' in run("serve").err


def test_the_page_picks_key_sentences_only_from_many(served):
    texts = [LONG, f"{LONG} The bridge will cross the river. Work starts soon. The council will pay for it."]
    drawn = [post(served, "/", text=text, show=["summary"]).text for text in texts]
    assert ["Key sentences" in each for each in drawn] == [False, True]
    assert spanwise.summarize(texts[1], method="extract").text in drawn[1]
