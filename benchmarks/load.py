"""Loads one server on loopback with mixed requests, while other uploads dawdle and break off.

    python benchmarks/load.py             2,000 requests from 32 clients; then the same again, with
                                          300 silent connections and tile sets being learnt
    python benchmarks/load.py --large     the server's peak memory for the largest photos of each format

Exits with 1 if a reply is wrong, if memory grows or passes 400 MB, or if photos take over twice as long
the second time. Linux only, for the peak.
"""

import argparse
import re
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

import _test_helpers  # noqa: F401
import pillow_heif
import serving
from disturbances import Disturbance, dawdle, keep_silent, teacher
from traffic import Case, Traffic, mixed, resized

MOST_MB = 400
MOST_GROWTH_MB = 20
MOST_SLOWDOWN = 2
LONE_PHOTOS = ("12 MP JPEG", "50 MP JPEG")  # the second waits its turn to be decoded
LONE_REPEATS = 15
FAST_HEIC = {"enc_params": {"preset": "ultrafast"}}
LARGE = {
    "12 MP JPEG": ((4032, 3024), "JPEG", {}),
    "50 MP JPEG": ((8160, 6120), "JPEG", {}),
    "200 MP JPEG": ((16320, 12240), "JPEG", {}),
    "50 MP progressive JPEG": ((8160, 6120), "JPEG", {"progressive": True}),
    "12 MP HEIC": ((4032, 3024), "HEIF", FAST_HEIC),
    "48 MP HEIC": ((8064, 6048), "HEIF", {**FAST_HEIC, "tile_size": 512}),
    "50 MP PNG": ((8160, 6120), "PNG", {"compress_level": 3}),
}


def memory_mb(server: serving.Server, name: str = "VmRSS") -> float:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(rf"{name}:\s+(\d+)", status)[0]) * 1024 / 1e6


def spread(seconds: Sequence[float]) -> str:
    ordered = sorted(seconds)
    median, high, most = (ordered[round(share * (len(ordered) - 1))] * 1000 for share in (0.5, 0.99, 1))
    return f"median {median:.0f} ms, 99th percentile {high:.0f} ms, most {most:.0f} ms"


class Measured(NamedTuple):
    is_right: bool
    is_lean: bool
    photo_seconds: dict[str, float]  # medians


def alone(traffic: Traffic, photos: dict[str, bytes]) -> dict[str, float]:
    """The median time of each photo when no other is being read."""
    with traffic.client() as client:

        def seconds(photo: bytes) -> float:
            return client.post("/v1/recognize", content=photo).raise_for_status().elapsed.total_seconds()

        return {
            name: statistics.median(map(seconds, [photo] * LONE_REPEATS)) for name, photo in photos.items()
        }


def load(
    server: serving.Server, cases: Sequence[Case], clients: int, disturbances: Sequence[Disturbance]
) -> Measured:
    traffic, done, health, memory = Traffic(server.url), threading.Event(), [], []
    photos = {f"{name} alone": large_photo(name) for name in LONE_PHOTOS}
    with ThreadPoolExecutor(len(disturbances) + 1) as threads, traffic.client() as probe:
        probe.get("/healthz")
        idle, started = memory_mb(server), time.perf_counter()
        disturbing = [threads.submit(disturb, server, done) for disturb in disturbances]
        try:
            running = threads.submit(traffic.run, cases, clients)
            while not wait([running], 0.2).done:
                health.append(probe.get("/healthz").raise_for_status().elapsed.total_seconds())
                memory.append((len(traffic.results), memory_mb(server)))
            running.result()
            seconds, peak = time.perf_counter() - started, memory_mb(server, "VmHWM")
            medians = alone(traffic, photos)
        finally:
            done.set()
        print("; ".join(each.result() for each in disturbing))
    print(f"{len(cases)} requests from {clients} clients in {seconds:.0f} s: {dict(traffic.verdicts())}")
    for kind in sorted({case.kind for case in cases}):
        times = [took for its, verdict, took in traffic.results if (its, verdict) == (kind, "right")]
        print(f"  {kind}: {len(times)} right, {spread(times or [0])}")
        medians |= {"photos under load": statistics.median(times)} if kind == "photo" else {}
    print(f"/healthz, asked {len(health)} times: {spread(health)}")
    quarters = [
        statistics.median([mb for n, mb in memory if min(3, 4 * n // len(cases)) == q] or [idle])
        for q in range(4)
    ]
    listed = ", ".join(f"{mb:.0f}" for mb in quarters)
    print(f"Memory in MB: {idle:.0f} at the start, {listed} by quarter, {peak:.0f} at its peak\n")
    is_lean = quarters[3] - quarters[1] < MOST_GROWTH_MB and peak < MOST_MB
    return Measured(set(traffic.verdicts()) <= {"right", "503"}, is_lean, medians)


def compare(folder: Path, requests: int, clients: int) -> bool:
    cases, teach = mixed(requests), teacher()
    with serving.tilesight(folder) as server:
        usual = load(server, cases, clients, [dawdle])
        disturbed = load(server, cases, clients, [dawdle, keep_silent, teach])
        failures = sum(line.get("status") == 500 for line in server.log())
    print(f"Replies of 500: {failures}")
    ratios = []
    for name, before in usual.photo_seconds.items():
        after = disturbed.photo_seconds[name]
        ratios.append(after / before)
        print(f"{name}: median {before:.3f} s, and {after:.3f} s when disturbed: {ratios[-1]:.2f} times")
    is_right = usual.is_right and disturbed.is_right and not failures
    return is_right and usual.is_lean and max(ratios) <= MOST_SLOWDOWN


def large_photo(name: str) -> bytes:
    size, kind, options = LARGE[name]
    return resized((serving.ROOT / "examples" / "mahjong.jpg").read_bytes(), size, kind, **options)


def large(folder: Path) -> bool:
    peaks = []
    with serving.tilesight(folder) as server, Traffic(server.url).client(4) as client:
        for name in LARGE:
            photos = [large_photo(name)] * 4
            Path(f"/proc/{server.process.pid}/clear_refs").write_text("5")  # starts the peak afresh
            with ThreadPoolExecutor(len(photos)) as threads:
                replies = list(threads.map(lambda data: client.post("/v1/recognize", content=data), photos))
            peaks.append(memory_mb(server, "VmHWM"))
            statuses = {reply.raise_for_status().status_code for reply in replies}
            print(
                f"{name}, four at once: {statuses}, peak {peaks[-1]:.0f} MB, then {memory_mb(server):.0f} MB"
            )
    return max(peaks) < MOST_MB


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--requests", type=int, default=2000)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--large", action="store_true")
    given = parser.parse_args()
    pillow_heif.register_heif_opener()
    with tempfile.TemporaryDirectory() as scratch:
        passed = (
            large(Path(scratch)) if given.large else compare(Path(scratch), given.requests, given.clients)
        )
    print("Passed." if passed else "FAILED.")
    sys.exit(not passed)
