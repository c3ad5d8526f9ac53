"""What runs in the worker: Pyodide, our core, NumPy, onnxruntime-web and the networks."""

import ast
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tilesight.models.manifest import CLASSIFIER, DETECTOR, FLOWER_NUMBERS
from tilesight.models.waiting import wait
from tilesight.vision import Reader
from tilesight.web.device.worker import known_picture
from tilesight.web.site import packages
from tilesight.web.site.archives import Files, read_folder, under, unzipped, zipped
from tilesight.web.site.bytecode import compiled, with_bytecode

# Modules that only a computer runs come along unused. The larger folders of them are left out.
_CORE_FOLDERS = ("api", "base", "imaging", "models", "scoring", "vision", "web/device")
_NOT_CORE = re.compile(
    r"tilesight/(api/(server|contract)|imaging/labels|models/training|vision/(local|evaluation))/"
    r"|tilesight/imaging/typefaces/|.*\.(onnx|safetensors|md|typed|js|ts|css)$"
)
# NumPy's tests, headers and stubs are two thirds of its wheel. The core uses no `random` or `fft` either.
_UNUSED_IN_WHEELS = re.compile(
    r"/(tests|testing|f2py|include|_core/lib|_examples|_pyinstaller)/|_tests\.|\.(pyi|pxd|a)$"
    r"|^numpy/(random|fft|polynomial)/|\.dist-info/|training_metadata"
)
# Imported by libraries only when they are used, where no search of the core's imports can see it.
_IMPORTED_LATE = ("encodings.cp437", "shutil", "tempfile", "zipfile", "numpy.ma")


# Both runtimes ask for a memory that can grow to 4 GB, which iPhones refuse, and neither has a setting.
# These are their own words for it, and ours: 1 GB for Python, which may hold eight photos, and 512 MB.
_PYTHON_MEMORY = (b"\x05\x07\x01\x01\xe0\x03\x80\x80\x04", b"\x05\x07\x01\x01\xe0\x03\x80\x80\x01")
_NETWORKS_MEMORY = (b"maximum:65536,shared", b"maximum:8192,shared")

_KNOWN_PICTURE = "examples/mahjong.jpg"
_LEAST_KNOWN_FACES = 10


@dataclass(frozen=True)
class Runtime:
    scoring: Files  # all that typed hands and the score sheet need
    vision: Files
    scripts: Files  # for web/device/vendor
    pyodide_info: dict[str, Any]
    licences: Files


def build_runtime(root: Path, cache: Path) -> Runtime:
    pyodide_names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
    pyodide = packages.npm_files(packages.PYODIDE, cache, *pyodide_names, "pyodide-lock.json")
    onnx_script, onnx_code = "dist/ort.wasm.bundle.min.mjs", "dist/ort-wasm-simd-threaded.wasm"
    onnxruntime = packages.npm_files(packages.ONNXRUNTIME, cache, onnx_script, onnx_code)
    wheels = [packages.wheel_files(each, cache) for each in (packages.NUMPY, packages.CHARDET)]
    numpy, chardet = ({n: c for n, c in wheel.items() if not _UNUSED_IN_WHEELS.search(n)} for wheel in wheels)
    stdlib, core = unzipped(pyodide["python_stdlib.zip"]), _core(root)

    # Bytecode is larger than source, so only the libraries' modules that the core loads are compiled.
    bytecode = compiled(stdlib | numpy, pyodide, cache, {*_libraries_of(core), *_IMPORTED_LATE})
    pyodide["python_stdlib.zip"] = zipped(with_bytecode(stdlib, bytecode))
    bytecode |= compiled(core, pyodide, cache)

    weights = root / "models/weights"
    return Runtime(
        scoring={
            "pyodide.wasm": _replaced(pyodide["pyodide.asm.wasm"], *_PYTHON_MEMORY),
            "stdlib.zip": pyodide["python_stdlib.zip"],
            "core.zip": zipped(with_bytecode(core | chardet, bytecode) | _known_picture(root)),
        },
        vision={
            "numpy.zip": zipped(with_bytecode(numpy, bytecode)),
            "onnxruntime.wasm": onnxruntime[onnx_code],
            **{name: (weights / name).read_bytes() for name in (DETECTOR, CLASSIFIER, FLOWER_NUMBERS)},
        },
        # Some hosts do not know that .mjs is JavaScript.
        scripts={
            "pyodide.js": pyodide["pyodide.mjs"],
            "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
            "onnxruntime.js": _replaced(onnxruntime[onnx_script], *_NETWORKS_MEMORY),
        },
        pyodide_info=json.loads(pyodide["pyodide-lock.json"])["info"],
        licences={
            name.replace(".dist-info/licenses", ""): content
            for wheel in wheels
            for name, content in wheel.items()
            if ".dist-info/licenses/" in name
        },
    )


def _replaced(content: bytes, old: bytes, new: bytes) -> bytes:
    before, after = content.split(old)  # fails unless a new version of the package still has it once
    return before + new + after


def _known_picture(root: Path) -> Files:
    """The picture that a browser must read rightly, and what these networks find in it."""
    picture = (root / _KNOWN_PICTURE).read_bytes()
    faces = wait(known_picture.sure_faces(picture, Reader(root / "models/weights", threads=1).host))
    if len(faces) < _LEAST_KNOWN_FACES:
        sys.exit(
            f"The networks are sure of only {len(faces)} tiles in {_KNOWN_PICTURE}, too few for a check."
        )
    files = {known_picture.PICTURE: picture, known_picture.FACES: json.dumps(faces).encode()}
    return under("tilesight/web/device/worker", files)


def _core(root: Path) -> Files:
    files = {"tilesight/web/__init__.py": (root / "web/__init__.py").read_bytes()}
    for folder in _CORE_FOLDERS:
        files |= under(f"tilesight/{folder}", read_folder(root / folder))
    return {n: c for n, c in files.items() if not _NOT_CORE.match(n)}


def _libraries_of(core: Files) -> Iterator[str]:
    trees = (ast.parse(content) for name, content in core.items() if name.endswith(".py"))
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module]
            yield from (name for name in names if name and not name.startswith("tilesight"))
