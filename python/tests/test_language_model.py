"""A language model drafts the frame and codes a sample."""

import csv
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import whyclust
from conftest import command


class Model(BaseHTTPRequestHandler):
    """Pairs the topics for a draft, and gives every row the first code."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.heard.append(body)
        data = json.loads(body["messages"][-1]["content"])
        if "rows" in data:
            reply = {
                "rows": [{"row": row["row"], "codes": [data["codes"][0]["name"]]} for row in data["rows"]]
            }
        else:
            topics = enumerate(data["topics"])
            reply = {"codes": [{"topics": [topic["id"]], "name": f"Pair {n // 2}"} for n, topic in topics]}
        answer = json.dumps({"choices": [{"message": {"content": json.dumps(reply)}}]}).encode()
        self.send_response(402 if len(self.server.heard) == self.server.fails_at else 200)
        self.send_header("content-length", str(len(answer)))
        self.end_headers()
        self.wfile.write(answer)


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        server.heard = []
        server.fails_at = None
        server.endpoint = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_a_draft_is_the_commands_and_can_be_applied(hotel_run, server, tmp_path, caplog):
    model = whyclust.TopicModel.load(hotel_run)
    requests = model.draft(server.endpoint, "tiny", question="Why?", dry_run=True)
    assert not server.heard and "1 request, about" in caplog.text
    draft = model.draft(server.endpoint, "tiny", question="Why?")
    file = tmp_path / "frame.csv"
    command(
        "draft", hotel_run, "--endpoint", server.endpoint, "--llm", "tiny", "--question", "Why?", "-o", file
    )
    assert server.heard == requests * 2
    ours, theirs = (text.splitlines() for text in [draft.to_csv(index=False), file.read_text("utf-8-sig")])
    assert list(csv.reader(ours)) == list(csv.reader(theirs))
    assert sorted(model.apply(draft).topics()["name"]) == sorted(draft["name"])


def test_coding_carries_on_after_a_failure_and_marks_its_rows(hotel_run, server):
    model = whyclust.TopicModel.load(hotel_run)
    named = {"endpoint": server.endpoint, "llm": "tiny", "parallel": 1}
    assert len(model.ask(30, dry_run=True, **named)) == 3 and not server.heard
    server.fails_at = 3
    with pytest.raises(OSError, match="HTTP 402"):
        model.ask(30, **named)
    table = model.ask(30, **named)
    assert len(server.heard) == 4

    table.loc[0, "topic"] = "none"
    marked = model.learn(table).documents()["model_labelled"].iloc[table["row"]]
    assert marked.tolist() == [False] + [True] * 29
    assert "model_labelled" not in model.undo().documents()
    with pytest.raises(TypeError, match="both endpoint and llm"):
        model.ask(llm="tiny")
