import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest
import serving
from failover import TAUGHT, demonstrate
from traffic import mixed, typed_cases

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_a_replica_can_die_under_load_and_what_it_learnt_lives_on(tmp_path):
    shown = demonstrate(tmp_path, mixed(60))
    assert shown.verdicts == {"right": 60}
    assert min(shown.answered) > 0
    assert shown.read_with_set == TAUGHT
    assert shown.with_both_dead == (503, "busy")


def test_the_load_check_notices_a_reply_that_belongs_to_another_request(client):
    case, other = typed_cases()[:2]
    reply = case.send(client, "mine")
    assert case.verdict(reply, "mine") == "right"
    assert case.verdict(reply, "theirs") == other.verdict(reply, "mine") == "wrong"


class Busy(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["content-length"]))
        self.server.asked += 1
        self.send_error(503)


@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_what_a_busy_replica_refuses_goes_to_the_other(tmp_path, server):
    with HTTPServer(("127.0.0.1", 0), Busy) as busy:
        busy.asked = 0
        threading.Thread(target=busy.serve_forever, daemon=True).start()
        with (
            serving.nginx(tmp_path, [busy.server_port, server.port]) as proxy,
            httpx.Client(base_url=proxy.url, trust_env=False) as client,
        ):
            statuses = {client.post("/v1/score", json={"hand": "123m"}).status_code for _ in range(6)}
        busy.shutdown()
    assert statuses == {200}
    assert busy.asked > 1  # a replica is not dropped for having been busy
