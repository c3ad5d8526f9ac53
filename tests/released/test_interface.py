"""A program written against a release finds the same names, arguments, flags and settings."""

import inspect

import pytest
import release
from release import RELEASES, cases, recorded

from tilesight.api import Settings

POSITIONAL = ("positional_only", "positional_or_keyword")


def check_calls_still_bind(released, function):
    current = release.parameters(function)
    by_name = {name: (place, kind, default) for place, (name, kind, default) in enumerate(current)}
    for place, (name, kind, default) in enumerate(released):
        if kind.startswith("var_"):
            assert kind in [each[1] for each in current]
            continue
        assert name in by_name, f"{function.__qualname__} has lost {name}"
        new_place, new_kind, new_default = by_name.pop(name)
        assert new_kind in (kind, "positional_or_keyword"), name
        assert kind not in POSITIONAL or new_place == place, name
        assert default in ("required", new_default) or (default == "any" and new_default != "required"), name
    needed = [n for n, (_, kind, default) in by_name.items() if default == "required" and "var_" not in kind]
    assert not needed


@pytest.mark.parametrize("entry", cases("interface.jsonl"), ids=lambda entry: entry["name"])
def test_an_exported_name_keeps_its_arguments_and_attributes(entry):
    value = release.exported(entry["package"])[entry["name"]]
    if isinstance(released := entry.get("value"), list):
        assert set(released) <= set(value)
    elif isinstance(released, dict):
        assert released.items() <= dict(value).items()
    elif released:
        assert value >= released  # a limit may only widen
    if "parameters" in entry:
        check_calls_still_bind(entry["parameters"], value)
    if "attributes" in entry:
        assert inspect.isclass(value)
        assert not set(entry["attributes"]) - set(release.attributes(value))
        for name, parameters in entry["methods"].items():
            check_calls_still_bind(parameters, getattr(value, name))


@pytest.mark.parametrize(
    ("command", "flags"), [pair for version in RELEASES for pair in recorded(version, "flags.json").items()]
)
def test_a_command_keeps_its_flags(command, flags):
    assert not list(release.differences(flags, release.flags_of(command)))


@pytest.mark.parametrize("version", RELEASES)
def test_settings_keep_their_defaults(version):
    assert not list(
        release.differences(recorded(version, "settings.json"), Settings().model_dump(mode="json"))
    )


def test_settings_keep_their_environment_variables(monkeypatch):
    given = {
        "API_KEY": "secret",
        "CORS_ORIGINS": "https://a.example, https://b.example",
        "WORKERS": "3",
        "QUEUE": "5",
        "UPLOAD_TIMEOUT": "7",
        "LOG_LEVEL": "DEBUG",
    }
    for name, value in given.items():
        monkeypatch.setenv(f"TILESIGHT_{name}", value)
    settings = Settings()
    assert settings.api_key.get_secret_value() == "secret"
    assert settings.cors_origins == ("https://a.example", "https://b.example")
    assert (settings.workers, settings.queue, settings.upload_timeout) == (3, 5, 7)
    assert settings.log_level == "debug"


def test_the_language_setting_is_read(monkeypatch):
    monkeypatch.setenv("TILESIGHT_LANGUAGE", "zh-Hant")
    assert "胡牌" in release.run_command(["score", "1144m2233p55779s +9s"])[1]


@pytest.mark.parametrize(
    ("released", "current"),
    [({"a": 1}, {}), ({"a": 1}, {"a": True}), ([1], [1, 2]), ("<text>", None), ("<number>", "1")],
)
def test_a_loss_or_a_change_is_noticed(released, current):
    assert list(release.differences(released, current))
