"""Builds the whole app as static files: `make site`, or `python web/site/build.py [FOLDER]`.

Only a few small files keep their paths from release to release. Every other path holds a hash of its
content, so neither a browser's cache nor a host's can mix two releases.
"""

import argparse
import base64
import hashlib
import json
import re
import shutil
import sys
import tomllib
from pathlib import Path
from string import Template
from typing import Any

from tilesight.api.calls import ROUTES
from tilesight.web.site.archives import Files, fingerprint, read_folder, under, write_folder
from tilesight.web.site.declarations import declarations
from tilesight.web.site.runtime import Runtime, build_runtime

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
CACHE = ROOT / "build/packages"

_NOT_IN_APP = re.compile(r"site/.*|index\.html|main\.js|http\.js|.*\.(py|typed|ts|md)")
_ENTRY_TYPES = {
    "index.html": "text/html",
    "manifest.webmanifest": "application/manifest+json",
    "tilesight.js": "text/javascript",
}
_EMPTY_RELEASE = "const RELEASE = { files: {}, entries: {} };"


def site_files(runtime: Runtime, web: Files) -> Files:
    """`web` holds the files of the folder web/."""
    routes = _routes()
    large, release = _large_files(runtime)
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    constants = {"VERSION": version, "FILES": release, "ROUTES": routes, "PYODIDE_INFO": runtime.pyodide_info}
    app = {name: content for name, content in web.items() if not _NOT_IN_APP.fullmatch(name)}
    app |= under("device/vendor", runtime.scripts)
    app["device/release.js"] = "".join(
        f"export const {name} = {json.dumps(value, indent=2)};\n" for name, value in constants.items()
    ).encode()
    icons = read_folder(HERE / "icons")
    folders = {"app": f"app-{fingerprint(app)}", "icons": f"icons-{fingerprint(icons)}"}
    hashed = large | under(folders["app"], app) | under(folders["icons"], icons)
    entries = {name: Template(web[f"site/{name}"].decode()).substitute(folders) for name in _ENTRY_TYPES}
    return {
        **hashed,
        **{name: text.encode() for name, text in entries.items()},
        "service-worker.js": _service_worker(web["site/service-worker.js"].decode(), hashed, entries),
        "tilesight.d.ts": declarations(web["site/tilesight.d.ts.in"].decode(), routes).encode(),
        "package.json": Template(web["site/package.json.in"].decode()).substitute(version=version).encode(),
        "example.html": web["site/example.html"],
        **under("licences", runtime.licences),
        "licences/README.txt": web["site/licences.txt"],
        "licences/tilesight.txt": (ROOT / "LICENSE").read_bytes(),
    }


def js_name(route: str) -> str:
    """The route's method in tilesight.js."""
    return re.sub(r"_(\w)", lambda match: match[1].upper(), route)


def _routes() -> dict[str, dict[str, Any]]:
    return {
        name: {
            "method": route.method,
            "path": route.path.removeprefix("/v1/"),
            "needsVision": route.needs_vision,
            "mostFiles": route.files,
            "jsName": js_name(name),
        }
        for name, route in ROUTES.items()
    }


def _large_files(runtime: Runtime) -> tuple[Files, dict[str, dict[str, Any]]]:
    """The files by their paths, and what release.js says of them."""
    files: Files = {}
    release: dict[str, dict[str, Any]] = {"scoring": {}, "vision": {}}
    for part, contents in (("scoring", runtime.scoring), ("vision", runtime.vision)):
        for name, content in contents.items():
            stem, suffix = name.split(".")
            path = f"runtime/{stem}-{fingerprint({name: content})}.{suffix}"
            files[path] = content
            release[part][stem] = {"path": path, "bytes": len(content), "sha256": _sha256(content)}
    return files, release


def _service_worker(source: str, hashed: Files, entries: dict[str, str]) -> bytes:
    release = {
        "files": {path: _sha256(content) for path, content in sorted(hashed.items())},
        "entries": {name: {"type": _ENTRY_TYPES[name], "text": text} for name, text in entries.items()},
    }
    before, after = source.split(_EMPTY_RELEASE)
    return f"{before}const RELEASE = {json.dumps(release, indent=2)};{after}".encode()


def _sha256(content: bytes) -> str:
    return base64.b64encode(hashlib.sha256(content).digest()).decode()


def build(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / "tilesight.d.ts").exists():
        sys.exit(f"{folder} holds other files than a built site. Name a new or empty folder.")
    CACHE.mkdir(parents=True, exist_ok=True)
    files = site_files(build_runtime(ROOT, CACHE), read_folder(ROOT / "web"))
    shutil.rmtree(folder, ignore_errors=True)
    write_folder(folder, files)


def main() -> None:
    parser = argparse.ArgumentParser(description="Builds the whole app as static files.")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "build/site")
    folder = parser.parse_args().folder
    build(folder)
    print(f"Built {folder}. To try it: python -m http.server --bind 127.0.0.1 --directory {folder}")


if __name__ == "__main__":
    main()
