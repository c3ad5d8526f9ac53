"""The core runs wherever the standard library and NumPy do. `.importlinter` holds the folders' order."""

import subprocess
import sys

import pytest

CORE = ["tilesight.scoring", "tilesight.vision.decoder", "tilesight.vision.pipeline", "tilesight.api.calls"]
ABSENT = ["onnxruntime", "cv2", "PIL", "fastapi", "pydantic", "filelock", "tilesight.datasets"]
STATE = "(dict(os.environ), list(sys.path), list(sys.meta_path), list(warnings.filters), os.getcwd())"


def run(*lines):
    done = subprocess.run([sys.executable, "-c", "\n".join(lines)], capture_output=True, text=True)
    assert not done.returncode, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize(
    ("modules", "needed"), [(["tilesight.scoring", "tilesight.api.calls"], []), (CORE, ["numpy"])]
)
def test_the_core_needs_no_other_library(modules, needed):
    imported = run(
        f"import sys; sys.modules.update(dict.fromkeys({ABSENT})); before = set(sys.modules)",
        f"import {', '.join(modules)}",
        "for name in tilesight.scoring.RULE_NAMES: tilesight.scoring.load_rules(name)",
        "print(*{name.split('.')[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)",
    )
    assert sorted(imported) == [*needed, "tilesight"]


def test_importing_the_core_changes_nothing_in_the_process():
    same = run(
        f"import numpy, os, sys, warnings; before = {STATE}",
        f"import {', '.join(CORE)}",
        f"print(before == {STATE})",
    )
    assert same == ["True"]


def test_reading_a_photo_imports_nothing_from_datasets(pytestconfig):
    wins = run(
        "import sys; sys.modules['tilesight.datasets'] = None",
        "from tilesight.vision import score_photo",
        f"photo = score_photo({str(pytestconfig.rootpath / 'examples/mahjong.jpg')!r})",
        "print(photo.annotated().width > 0 and photo.report.complete)",
    )
    assert wins == ["True"]
