"""What is quick to check of how the project ships. `make install-check` installs and runs it."""

import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parent.parent
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]


def test_docker_is_sent_every_package():
    needed = {f"!{folder}" for folder in SETUP["package-dir"].values()}
    assert needed <= set((ROOT / ".dockerignore").read_text("utf-8").split())


def test_every_file_in_a_package_is_installed():
    for package, folder in SETUP["package-dir"].items():
        patterns = ["**/*.py", *SETUP["package-data"]["*"], *SETUP["package-data"].get(package, ())]
        installed = {path for pattern in patterns for path in (ROOT / folder).glob(pattern)}
        files = {path for path in (ROOT / folder).rglob("[!.]*.*") if "__pycache__" not in path.parts}
        # A shell script runs only in a checkout.
        assert {path for path in files - installed if path.suffix != ".sh"} == set()


def test_publishing_waits_for_the_checks():
    jobs = yaml.safe_load((ROOT / ".github/workflows/pages.yml").read_bytes())["jobs"]
    (checks,) = (jobs[name]["uses"] for name in jobs["deploy"]["needs"] if "uses" in jobs[name])
    assert {"run": ".ci/run"} in yaml.safe_load((ROOT / checks).read_bytes())["jobs"]["checks"]["steps"]
