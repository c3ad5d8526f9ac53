"""Times a warm request over HTTP against `mahjong-detector` in process, turn and turn about.

pip install mahjong-detector
python benchmarks/speed.py PHOTO...
"""

import argparse
import http.client
import json
import pkgutil
import socket
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

import psutil

from tilesight.vision import Reader

COMMAND = [sys.executable, "-m", "tilesight.cli"]
STAGES = {
    "decode": "tilesight.imaging.local.decode",
    "resize": "tilesight.imaging.local.resize",
    "warp": "tilesight.imaging.local.warp",
    "networks": "tilesight.models.model.Model._run",
    "decoder": "tilesight.vision.pipeline.decode",
    "score": "tilesight.vision.pipeline.scored_photo",
}
SETTLE = 0.3  # the other program's threads spin for a while after it returns


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def ask(port: int, method: str, path: str, body: bytes | None = None) -> Any:
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request(method, path, body, {"Content-Type": "image/jpeg"})
    reply = connection.getresponse()
    data = json.loads(reply.read())
    assert reply.status == 200, data
    return data


@contextmanager
def server() -> Iterator[tuple[int, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    quiet = subprocess.DEVNULL
    with subprocess.Popen([*COMMAND, "serve", "--port", str(port)], stdout=quiet, stderr=quiet) as process:
        try:
            while process.poll() is None:
                try:
                    ask(port, "GET", "/healthz")
                    break
                except ConnectionError:
                    time.sleep(0.2)
            yield port, psutil.Process(process.pid)
        finally:
            process.terminate()


def by_stage(reader: Reader, photo: bytes, rounds: int) -> str:
    spent: dict[str, list[float]] = defaultdict(lambda: [0.0] * rounds)

    def timed(stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def wrapper(*arguments: Any, **options: Any) -> Any:
            started = time.perf_counter()
            result = function(*arguments, **options)
            spent[stage][turn] += (time.perf_counter() - started) * 1000
            return result

        return wrapper

    with ExitStack() as patches:
        for stage, target in STAGES.items():
            patches.enter_context(patch(target, timed(stage, pkgutil.resolve_name(target))))
        for turn in range(rounds):  # noqa: B007 (read by the wrappers)
            faces = len(reader.score(photo).faces)
    return f"{faces} faces; " + ", ".join(f"{stage} {median(spent[stage]):.0f}" for stage in STAGES)


def main() -> None:
    from mahjong_detector import detect_tiles

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=15)
    given, reader = parser.parse_args(), Reader()
    print("Medians, in milliseconds")
    with server() as (port, process):
        for path in given.photos:
            photo, times = path.read_bytes(), defaultdict(list)
            rivals = {
                "ours": partial(ask, port, "POST", "/v1/recognize", photo),
                "theirs": partial(detect_tiles, path),
            }
            for _ in range(given.rounds + 2):
                for name, work in rivals.items():
                    time.sleep(SETTLE)
                    times[name].append(milliseconds(work))
            ours, theirs = (median(times[name][2:]) for name in rivals)
            print(f"{path.name}: ours {ours:.0f}, mahjong-detector {theirs:.0f}, ratio {ours / theirs:.2f}")
            time.sleep(SETTLE)
            print(f"  {by_stage(reader, photo, given.rounds)}")
        print(f"Server's memory: {process.memory_info().rss / 1e6:.0f} MB")
    for name, subject in (("photo", str(given.photos[0])), ("typed hand", "[777z] 567m 123345p 2m +2m")):
        run = partial(subprocess.run, [*COMMAND, "score", subject], check=True, capture_output=True)
        print(f"Cold start, {name}: {median(milliseconds(run) for _ in range(7)):.0f}")


if __name__ == "__main__":
    main()
