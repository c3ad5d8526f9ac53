"""What is quick to check of how the project ships. `make install-check` installs and runs it."""

import tomllib
from pathlib import Path

import yaml

ROOT = Path(__file__).parent.parent


def test_docker_is_sent_every_package():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    needed = {f"!{folder}" for folder in project["tool"]["setuptools"]["package-dir"].values()}
    assert needed <= set((ROOT / ".dockerignore").read_text("utf-8").split())


def test_publishing_waits_for_the_checks():
    jobs = yaml.safe_load((ROOT / ".github/workflows/pages.yml").read_bytes())["jobs"]
    (checks,) = (jobs[name]["uses"] for name in jobs["deploy"]["needs"] if "uses" in jobs[name])
    assert {"run": ".ci/run"} in yaml.safe_load((ROOT / checks).read_bytes())["jobs"]["checks"]["steps"]
