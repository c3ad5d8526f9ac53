import json
from typing import NamedTuple

import pytest

from tilesight.cli.main import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def tilesight(capsys, monkeypatch):
    """Runs the command in this process, in English."""
    monkeypatch.setenv("TILESIGHT_LANGUAGE", "en")

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code, *capsys.readouterr())

    return run
