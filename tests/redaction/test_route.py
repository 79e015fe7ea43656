import pytest

import spanwise


@pytest.fixture(scope="module")
def client(serving):
    """As it stops, `serving` checks that the service has logged nothing."""
    with serving() as served:
        yield served.client


def test_the_routes_give_what_the_functions_give(client):
    texts = ["Peter Holmes: peter@example.org", "电话13812345678", ""]
    redactions = client.post("/redact", json={"texts": texts}).json()["redactions"]
    assert redactions == [spanwise.redact(text).to_dict() for text in texts]
    reply = client.post("/restore", json={"texts": ["Hi [PER_1]"], "mapping": redactions[0]["mapping"]})
    assert reply.json() == {"texts": ["Hi Peter Holmes"]}
    [masked] = client.post("/redact", json={"texts": texts[:1], "style": "mask", "labels": ["EMAIL"]}).json()[
        "redactions"
    ]
    assert (masked["text"], masked["mapping"]) == ("Peter Holmes: [EMAIL]", {})


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("/redact", {"texts": ["a"], "labels": ["NAME"]}, "no label 'NAME'"),
        ("/restore", {"texts": ["a"], "mapping": {"a": "b"}}, "no mapping"),
        (
            "/restore",
            {"texts": ["[A_1]" * 2000], "mapping": {"[A_1]": "a" * 10_000}},
            "10,000,000 characters",
        ),
    ],
)
def test_refusals(client, route, body, message):
    reply = client.post(route, json=body)
    assert reply.status_code == 422
    assert message in reply.json()["detail"]
