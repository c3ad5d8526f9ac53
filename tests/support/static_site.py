"""What the app's benchmark and its tests share: a plain file server, and clips for Chromium's fake camera."""

import math
import os
import shutil
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import psutil

from tilesight.imaging.crops import Pixels

SUBFOLDER = "/club/tilesight/"
CLIP_SIDE, CLIP_RATE, CLIP_SECONDS = 1280, 6, 5  # pixels, frames a second, and the length of the loop


class FileServer:
    """Serves a folder from a subfolder on loopback, with no special headers. It can stop and start again."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.requests: list[str] = []
        self.is_refused: Callable[[str], bool] = lambda path: False
        self.is_stalled: Callable[[str], bool] = lambda path: False
        self._port = 0
        self.start()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}{SUBFOLDER}"

    def start(self) -> None:
        owner = self

        class Handler(SimpleHTTPRequestHandler):
            def __init__(self, *arguments: Any) -> None:
                super().__init__(*arguments, directory=str(owner.folder))

            def send_head(self) -> Any:
                owner.requests.append(self.path)
                if not self.path.startswith(SUBFOLDER):
                    return self.send_error(404)
                self.path = self.path.removeprefix(SUBFOLDER[:-1])
                return super().send_head()

            def copyfile(self, source: Any, outputfile: Any) -> None:
                """A refused file breaks off half way, as on a lost connection. A stalled one waits there."""
                content, is_stalled = source.read(), owner.is_stalled(self.path)
                is_cut = is_stalled or owner.is_refused(self.path)
                with suppress(ConnectionError):  # the browser has given up
                    outputfile.write(content[: len(content) // 2] if is_cut else content)
                    if is_stalled:
                        self.rfile.read(1)

            def log_message(self, *_: Any) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self._port), Handler)
        self._port = self._server.server_address[1]
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()


def chromium_path() -> str | None:
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return os.environ.get("TILESIGHT_TEST_BROWSER") or next(filter(None, map(shutil.which, names)), None)


def tab_megabytes() -> float:
    """The resident memory of the largest Chromium tab that this process has opened."""
    tabs = [each for each in psutil.Process().children(True) if "--type=renderer" in " ".join(each.cmdline())]
    return max(tab.memory_info().rss for tab in tabs) / 1e6


def fake_camera(clip: Path) -> list[str]:
    """Chromium's flags. It opens the file anew each time that a page asks for the camera."""
    fakes = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    return [*fakes, f"--use-file-for-fake-video-capture={clip}"]


def handheld(photo: Pixels, count: int, blurred: Sequence[int] = ()) -> list[Pixels]:
    """Frames of a photo as an unsteady hand would film it, with a sensor's noise."""
    random = np.random.default_rng(0)
    scale = min(1, CLIP_SIDE / max(photo.shape[:2]))
    width, height = (int(side * scale) // 2 * 2 for side in photo.shape[1::-1])
    still = cv2.resize(photo, (width, height), interpolation=cv2.INTER_AREA)
    frames = []
    for index in range(count):
        turn, zoom = random.normal(0, 0.7), 0.94 + 0.015 * math.sin(index)
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), turn, zoom)
        matrix[:, 2] += random.normal(0, 0.006 * max(width, height), 2)
        frame = cv2.warpAffine(still, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)
        if index in blurred:
            frame = cv2.blur(frame, (width // 40, width // 160))
        frames.append((frame + random.integers(-3, 4, (height, width, 1))).clip(0, 255).astype(np.uint8))
    return frames


def write_clip(path: Path, photo: Pixels) -> None:
    """A shaking clip of the photo, which is blurred for one second in five."""
    frames = handheld(photo, CLIP_RATE * CLIP_SECONDS, blurred=range(CLIP_RATE // 2, CLIP_RATE * 3 // 2))
    height, width = frames[0].shape[:2]
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{width} H{height} F{CLIP_RATE}:1 Ip A1:1 C420jpeg\n".encode())
        for frame in frames:
            file.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes())
