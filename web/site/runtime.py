"""What runs in the worker: Pyodide, our core, NumPy, onnxruntime-web and the networks."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tilesight.web.site import packages
from tilesight.web.site.archives import Files, read_folder, under, unzipped, zipped
from tilesight.web.site.bytecode import compiled, with_bytecode

# Modules that only a computer runs come along unused. The larger folders of them are left out.
_CORE_FOLDERS = ("api", "base", "imaging", "models", "scoring", "vision", "web/device")
_CORE_FILES = re.compile(r".*\.(py|json|toml|tileset)")
_NOT_CORE = re.compile(
    r"tilesight/(api/(server|schemas)|imaging/labels|models/training|vision/(local|evaluation))/"
)
# NumPy's tests, headers and stubs are two thirds of its wheel. charset-normalizer runs without its .so.
_UNUSED_IN_WHEELS = re.compile(
    r"/(tests|testing|f2py|include|_core/lib|_examples|_pyinstaller)/|_tests\.|\.(pyi|pxd|a)$"
    r"|\.dist-info/|^charset_normalizer/.*\.so$"
)
# Imported by libraries only when they are used, where no search of the core's imports can see it.
_IMPORTED_LATE = ("encodings.cp437", "shutil", "tempfile", "zipfile", "numpy.ma", "numpy.fft", "numpy.random")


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
    wheels = [packages.wheel_files(each, cache) for each in (packages.NUMPY, packages.CHARSET_NORMALIZER)]
    numpy, charsets = (
        {n: c for n, c in wheel.items() if not _UNUSED_IN_WHEELS.search(n)} for wheel in wheels
    )
    stdlib, core = unzipped(pyodide["python_stdlib.zip"]), _core(root)

    # Bytecode is larger than source, so only the libraries' modules that the core loads are compiled.
    bytecode = compiled(stdlib | numpy | charsets, pyodide, cache, {*_libraries_of(core), *_IMPORTED_LATE})
    pyodide["python_stdlib.zip"] = zipped(with_bytecode(stdlib, bytecode))
    bytecode |= compiled(core, pyodide, cache)

    weights = root / "models/weights"
    return Runtime(
        scoring={
            "pyodide.wasm": pyodide["pyodide.asm.wasm"],
            "stdlib.zip": pyodide["python_stdlib.zip"],
            "core.zip": zipped(with_bytecode(core | charsets, bytecode)),
        },
        vision={
            "numpy.zip": zipped(with_bytecode(numpy, bytecode)),
            "onnxruntime.wasm": onnxruntime[onnx_code],
            **{name: (weights / name).read_bytes() for name in ("detector.onnx", "classifier.onnx")},
        },
        # Some hosts do not know that .mjs is JavaScript.
        scripts={
            "pyodide.js": pyodide["pyodide.mjs"],
            "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
            "onnxruntime.js": onnxruntime[onnx_script],
        },
        pyodide_info=json.loads(pyodide["pyodide-lock.json"])["info"],
        licences={
            name.replace(".dist-info/licenses", ""): content
            for wheel in wheels
            for name, content in wheel.items()
            if ".dist-info/licenses/" in name
        },
    )


def _core(root: Path) -> Files:
    files = {"tilesight/web/__init__.py": (root / "web/__init__.py").read_bytes()}
    for folder in _CORE_FOLDERS:
        files |= under(f"tilesight/{folder}", read_folder(root / folder))
    return {n: c for n, c in files.items() if _CORE_FILES.fullmatch(n) and not _NOT_CORE.match(n)}


def _libraries_of(core: Files) -> Iterator[str]:
    trees = (ast.parse(content) for name, content in core.items() if name.endswith(".py"))
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else [node.module]
            yield from (name for name in names if name and not name.startswith("tilesight"))
