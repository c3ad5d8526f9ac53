"""Real servers on loopback, for the tests and the load benchmarks."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
START_SECONDS = 120


@dataclass
class Server:
    process: subprocess.Popen[bytes]
    folder: Path
    port: int = 0

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def printed(self) -> str:
        return (self.folder / "stdout").read_text(encoding="utf-8")

    def logged(self) -> str:
        return (self.folder / "stderr").read_text(encoding="utf-8")

    def log(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.logged().splitlines()]


@contextmanager
def _started(command: Sequence[str], folder: Path, environment: dict[str, str]) -> Iterator[Server]:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "stdout").open("wb") as stdout, (folder / "stderr").open("wb") as stderr:
        process = subprocess.Popen(command, stdout=stdout, stderr=stderr, env=environment, cwd=folder)
    try:
        yield Server(process, folder)
    finally:
        process.terminate()
        try:
            process.wait(30)
        finally:
            process.kill()


def _while_starting(server: Server) -> Iterator[None]:
    deadline = time.monotonic() + START_SECONDS
    while server.process.poll() is None and time.monotonic() < deadline:
        yield
        time.sleep(0.05)
    raise RuntimeError(f"the server did not start:\n{server.logged()}")


@contextmanager
def tilesight(folder: Path, *arguments: str, prelude: str = "", **settings: object) -> Iterator[Server]:
    """`tilesight serve` on a free port. `prelude` is Python that runs in the server's process first."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("TILESIGHT_", "MALLOC_"))}
    given = {f"TILESIGHT_{name.upper()}": str(v) for name, v in {"home": folder / "home", **settings}.items()}
    script = f"{prelude}\nfrom tilesight.cli.main import main\nmain()"
    command = [sys.executable, "-c", script, "serve", "--host", "127.0.0.1", "--port", "0", *arguments]
    with _started(command, folder, inherited | given | {"PYTHONUTF8": "1"}) as server:
        for _ in _while_starting(server):
            if found := re.search(r"http://127\.0\.0\.1:(\d+)/", server.printed()):
                server.port = int(found[1])
                break
        yield server


@contextmanager
def nginx(folder: Path, ports: Sequence[int]) -> Iterator[Server]:
    """The shipped configuration, with loopback addresses in place of the compose file's."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        raise FileNotFoundError("nginx is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = (ROOT / "deploy" / "nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    site = re.sub(r"(?m)^resolver .*", "", site)
    for number, replica_port in enumerate(ports, 1):
        site = site.replace(f"replica-{number}:8000 resolve", f"127.0.0.1:{replica_port}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {kind};\n" for kind in kinds)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}}\nhttp {{ access_log off;\n{paths}{site}}}"
    )
    command = [program, "-p", str(folder), "-c", "nginx.conf", "-e", "stderr"]
    with _started(command, folder, dict(os.environ)) as server:
        server.port = port
        for _ in _while_starting(server):
            with socket.socket() as knock:
                if knock.connect_ex(("127.0.0.1", port)) == 0:
                    break
        yield server
