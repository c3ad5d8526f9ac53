import os
from pathlib import Path

import pytest

DATA_SETTING = "TILESIGHT_TEST_DATA"


@pytest.fixture(scope="session")
def outside_data():
    """Finds a file among the public photos and rule cases, which are kept outside the repository."""

    def find(relative):
        root = os.environ.get(DATA_SETTING)
        if not root or not (Path(root) / relative).exists():
            pytest.skip(f"needs {relative}: set {DATA_SETTING} to the folder that holds it")
        return Path(root) / relative

    return find


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TILESIGHT_HOME", str(tmp_path / "home"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    is_excused = os.environ.get(DATA_SETTING) == "none" and DATA_SETTING in str(report.longrepr)
    if report.skipped and os.environ.get("CI") and not is_excused:
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure in CI: {report.longrepr}"
    return report
