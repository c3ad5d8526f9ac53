"""The pinned packages that the site is made from. They are fetched by npm and pip, and checked by hash."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

from tilesight.web.site.archives import Files, unzipped

# The wheels must be built for this Pyodide's Python and platform, so change them together.
_WHEEL_PLATFORM, _WHEEL_PYTHON = "pyemscripten_2026_0_wasm32", "3.14"


@dataclass(frozen=True)
class Package:
    registry: str  # "npm" or "pip"
    name: str
    version: str
    sha256: str


PYODIDE = Package(
    "npm", "pyodide", "314.0.7", "66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0"
)
ONNXRUNTIME = Package(
    "npm", "onnxruntime-web", "1.30.0", "d2228df7e4616bc3348bf504ee888f3bec43789a273f0a63f3e68d203ce3bf71"
)
NUMPY = Package(
    "pip", "numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
)
CHARDET = Package(
    "pip", "chardet", "7.8.0", "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"
)


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(f"Building the site needs {name}. Install Node.js 20 or later.")


def download(package: Package, cache: Path) -> Path:
    """The package's archive, which is fetched only if `cache` lacks it."""
    pattern = f"{package.name}-{package.version}[.-]*"
    if not any(cache.glob(pattern)):
        print(f"Fetching {package.name} {package.version}")
        subprocess.run(_fetch_command(package), cwd=cache, check=True, stdout=subprocess.DEVNULL)
    archive = next(cache.glob(pattern))
    if hashlib.sha256(archive.read_bytes()).hexdigest() != package.sha256:
        archive.unlink()
        sys.exit(f"{archive.name} does not have the hash that web/site/packages.py pins. It was deleted.")
    return archive


def _fetch_command(package: Package) -> list[str]:
    if package.registry == "npm":
        return [program("npm"), "pack", "--loglevel=error", f"{package.name}@{package.version}"]
    target = [f"--platform={_WHEEL_PLATFORM}", f"--python-version={_WHEEL_PYTHON}", "--only-binary=:all:"]
    pin = f"{package.name}=={package.version}"
    return [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *target, pin]


def npm_files(package: Package, cache: Path, *names: str) -> Files:
    wanted = {f"package/{name}": name for name in names}
    with tarfile.open(download(package, cache), "r|gz") as archive:
        return {
            wanted[member.name]: file.read()
            for member in archive
            if member.name in wanted and (file := archive.extractfile(member))
        }


def wheel_files(package: Package, cache: Path) -> Files:
    return unzipped(download(package, cache).read_bytes())
