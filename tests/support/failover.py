"""Two replicas behind nginx. A set is learnt through the first, which is then killed under load."""

import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import serving
from traffic import Case, Traffic, sheet_of

KEY = "replicas"
CLIENTS = 8
# Not what the pieces show, so that only the learnt set can give these names.
TAUGHT = ["4k", "5k", "6k"]


class Shown(NamedTuple):
    verdicts: Counter[str]
    answered: list[int]  # of the traffic, by each replica
    read_with_set: list[str]  # through nginx, once the replica that learnt it is dead
    with_both_dead: tuple[int, str]


def demonstrate(folder: Path, cases: Sequence[Case]) -> Shown:
    sheet = sheet_of("123r")
    with ExitStack() as stack:
        first, second = (
            stack.enter_context(serving.tilesight(folder / name, home=folder / "shared", api_key=KEY))
            for name in ("first", "second")
        )
        proxy = stack.enter_context(serving.nginx(folder / "nginx", [first.port, second.port]))
        traffic = Traffic(proxy.url, KEY)
        with Traffic(first.url, KEY).client() as client:
            fields = {"rows": " ".join(TAUGHT), "accept_disputed": True}
            client.post("/v1/tilesets/ours", params=fields, content=sheet).raise_for_status()
        running = stack.enter_context(ThreadPoolExecutor()).submit(traffic.run, cases, CLIENTS)
        while len(traffic.results) < len(cases) / 3 and not running.done():
            time.sleep(0.005)
        first.process.kill()
        running.result()
        answered = [replica.logged().count('"request_id": "request-') for replica in (first, second)]
        with traffic.client() as client:
            faces = client.post("/v1/recognize?tileset=ours", content=sheet).json()["faces"]
            second.process.kill()
            second.process.wait()
            last = client.get("/v1/rules")
    read = [face["tile"] for face in faces]
    return Shown(traffic.verdicts(), answered, read, (last.status_code, last.json()["error"]["code"]))
