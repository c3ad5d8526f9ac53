"""Mixed requests from many clients, each checked against what the library says of it."""

import io
import json
import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import httpx
from PIL import Image
from serving import ROOT

from tilesight.datasets.faces.tile_sets import Materials
from tilesight.datasets.faces.xiangqi import XiangqiPieces
from tilesight.datasets.scenes.render import sheet_scene
from tilesight.scoring import TilesightError, parse_tiles, score_request
from tilesight.vision import Reader

HANDS = (
    ("mcr", "[777z] 123456p 78p 55s +9p"),
    ("mcr", "1112345678999m +5m"),
    ("hong-kong", "[777z] 567m 123345p 2m +2m 15f"),
    ("classic", "123m 456p 789s 11z 23s"),
    ("taiwan", "123456789m 234p 567s 9s +9s"),
    ("xiangqi-32", "123r 7k +7k"),
    ("mcr", "123x"),
)


@dataclass(frozen=True)
class Case:
    kind: str
    rules: str
    content: bytes | str  # a photo, or a typed hand
    expected: dict[str, Any]

    def send(self, client: httpx.Client, mark: str) -> httpx.Response:
        """The mark is the name of its house rules, which comes back in the body of its reply."""
        rules, headers = {"extends": self.rules, "name": mark}, {"x-request-id": mark}
        if isinstance(self.content, str):
            return client.post("/v1/score", json={"hand": self.content, "rules": rules}, headers=headers)
        fields = {"rules": json.dumps(rules)}
        return client.post("/v1/recognize", data=fields, files={"photo": self.content}, headers=headers)

    def verdict(self, reply: httpx.Response, mark: str) -> str:
        if reply.status_code == 503 and reply.json()["error"]["code"] == "busy":
            return "503" if "retry-after" in reply.headers else "wrong"
        expected = self.expected if "error" in self.expected else {**self.expected, "rules": mark}
        is_right = reply.headers.get("x-request-id") == mark and reply.json() == expected
        return "right" if is_right else "wrong"


def resized(photo: bytes, size: tuple[int, int], kind: str = "JPEG", **options: Any) -> bytes:
    file = io.BytesIO()
    Image.open(io.BytesIO(photo)).resize(size, Image.Resampling.BILINEAR).save(file, kind, **options)
    return file.getvalue()


def sheet_of(*rows: str) -> bytes:
    """A rendered photo of round Xiangqi pieces, laid out for learning."""
    codes = [[tile.code for tile in parse_tiles(row)] for row in rows]
    return sheet_scene(codes, XiangqiPieces(1, Materials()), 1).jpeg


def _case(kind: str, rules: str, content: bytes | str, score: Callable[[], Any]) -> Case:
    try:
        return Case(kind, rules, content, score().to_json())
    except TilesightError as error:
        return Case(kind, rules, content, error.to_json())


def typed_cases() -> list[Case]:
    return [_case("typed", r, h, lambda r=r, h=h: score_request({"hand": h, "rules": r})) for r, h in HANDS]


def photo_cases() -> list[Case]:
    mahjong, xiangqi = ((ROOT / "examples" / f"{game}.jpg").read_bytes() for game in ("mahjong", "xiangqi"))
    photos = (
        ("photo", "mcr", mahjong),
        ("photo", "xiangqi", xiangqi),
        ("photo", "hong-kong", resized(mahjong, (4032, 3024), quality=92)),
        ("photo", "xiangqi", resized(xiangqi, (1600, 1200), "WEBP")),
        ("bad photo", "mcr", mahjong[: len(mahjong) // 2]),
        ("bad photo", "mcr", b"not a picture"),
    )
    reader = Reader()
    return [_case(kind, r, p, lambda r=r, p=p: reader.score(p, rules=r)) for kind, r, p in photos]


def mixed(count: int) -> list[Case]:
    """A third are uploads."""
    rng, typed, photos = random.Random(1), typed_cases(), photo_cases()
    return [rng.choice(photos if number % 3 == 0 else typed) for number in range(count)]


@dataclass
class Traffic:
    url: str
    key: str | None = None
    results: list[tuple[str, str, float]] = field(default_factory=list)  # kind, verdict, seconds

    def client(self, connections: int = 1) -> httpx.Client:
        headers = {"authorization": f"Bearer {self.key}"} if self.key else {}
        limits = httpx.Limits(max_connections=connections, max_keepalive_connections=connections)
        return httpx.Client(base_url=self.url, headers=headers, limits=limits, timeout=300, trust_env=False)

    def run(self, cases: Sequence[Case], clients: int) -> None:
        """A client that is told 503 waits as long as it is asked to, and goes on to its next request."""

        def one(number: int, case: Case) -> None:
            mark, started = f"request-{number}", time.perf_counter()
            try:
                reply = case.send(client, mark)
                verdict = case.verdict(reply, mark)
            except (httpx.TransportError, ValueError):
                verdict = "failed"
            self.results.append((case.kind, verdict, time.perf_counter() - started))
            if verdict == "503":
                time.sleep(int(reply.headers["retry-after"]))

        with self.client(clients) as client, ThreadPoolExecutor(clients) as threads:
            list(threads.map(one, range(len(cases)), cases))

    def verdicts(self) -> Counter[str]:
        return Counter(verdict for _, verdict, _ in self.results)
