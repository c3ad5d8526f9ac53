import os
import shutil

import pytest
from replicas import TAUGHT, demonstrate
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
