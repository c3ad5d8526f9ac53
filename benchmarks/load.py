"""Loads one server on loopback with mixed requests, while other uploads dawdle and break off.

    python benchmarks/load.py             2,000 requests from 32 clients
    python benchmarks/load.py --large     the server's peak memory for the largest photos of each format

Exits with 1 if a reply is wrong, or memory grows or passes 400 MB. Linux only, for the peak.
"""

import argparse
import re
import socket
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pillow_heif
import serving
from traffic import Traffic, mixed, resized

MOST_MB = 400
MOST_GROWTH_MB = 20
SLOW_UPLOADS = 16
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


def dawdle(server: serving.Server, done: threading.Event) -> None:
    """Uploads that send a little every second, and hang up after five."""
    head = b"POST /v1/recognize HTTP/1.1\r\nHost: x\r\nContent-Length: 5000000\r\n\r\n"
    while not done.is_set():
        with ExitStack() as stack:
            address = ("127.0.0.1", server.port)
            slow = [stack.enter_context(socket.create_connection(address)) for _ in range(SLOW_UPLOADS)]
            for piece in (head, *[bytes(50_000)] * 4):
                for connection in slow:
                    connection.sendall(piece)
                done.wait(1)


def load(folder: Path, requests: int, clients: int) -> bool:
    cases, done, health, memory = mixed(requests), threading.Event(), [], []
    with serving.tilesight(folder) as server, ThreadPoolExecutor() as threads:
        traffic = Traffic(server.url)
        with traffic.client() as probe:
            probe.get("/healthz")
            idle, started = memory_mb(server), time.perf_counter()
            slow = threads.submit(dawdle, server, done)
            running = threads.submit(traffic.run, cases, clients)
            running.add_done_callback(lambda _: done.set())
            while not done.wait(0.2):
                health.append(probe.get("/healthz").raise_for_status().elapsed.total_seconds())
                memory.append((len(traffic.results), memory_mb(server)))
        running.result(), slow.result()
        seconds, peak = time.perf_counter() - started, memory_mb(server, "VmHWM")
    print(f"{requests} requests from {clients} clients in {seconds:.0f} s: {dict(traffic.verdicts())}")
    for kind in sorted({case.kind for case in cases}):
        times = [took for its, verdict, took in traffic.results if (its, verdict) == (kind, "right")]
        print(f"  {kind}: {len(times)} right, {spread(times or [0])}")
    print(f"/healthz, asked {len(health)} times: {spread(health)}")
    quarters = [statistics.median(mb for n, mb in memory if min(3, 4 * n // requests) == q) for q in range(4)]
    listed = ", ".join(f"{mb:.0f}" for mb in quarters)
    print(f"Memory in MB: {idle:.0f} at the start, {listed} by quarter, {peak:.0f} at its peak")
    is_flat = quarters[3] - quarters[1] < MOST_GROWTH_MB
    return set(traffic.verdicts()) <= {"right", "503"} and is_flat and peak < MOST_MB


def large(folder: Path) -> bool:
    pillow_heif.register_heif_opener()
    example, peaks = (serving.ROOT / "examples" / "mahjong.jpg").read_bytes(), []
    with serving.tilesight(folder) as server, Traffic(server.url).client(4) as client:
        for name, (size, kind, options) in LARGE.items():
            photos = [resized(example, size, kind, **options)] * 4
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
    with tempfile.TemporaryDirectory() as scratch:
        passed = large(Path(scratch)) if given.large else load(Path(scratch), given.requests, given.clients)
    print("Passed." if passed else "FAILED.")
    sys.exit(not passed)
