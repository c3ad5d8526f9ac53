from dataclasses import replace
from pathlib import Path

import pytest

from tilesight.datasets.labelled import LabelledBox, LabelledPhoto
from tilesight.imaging.kinds import FORMS
from tilesight.models.manifest import SHIPPED, DetectorSpec, Manifest
from tilesight.models.training.material import Material
from tilesight.models.training.plan import make_plan
from tilesight.models.training.settings import Settings
from tilesight.models.training.workspace import record_run, workspace
from tilesight.scoring import TilesightError

_SHIPPED = Manifest.read(SHIPPED)
_KINDS = tuple(kind for kind in _SHIPPED.classifier.kinds if kind != "3a")
START = replace(_SHIPPED, classifier=replace(_SHIPPED.classifier, kinds=_KINDS))


def plan(kinds=("1m", "3a"), *, is_crop=False, model=START, **changes):
    boxes = tuple(LabelledBox((0, 0, 9, 9), kind, "tile") for kind in kinds)
    material = Material([LabelledPhoto(Path("a.jpg"), 9, 9, boxes, "set", is_crop=is_crop)], [])
    settings = Settings([Path("set")], Path("out"), SHIPPED if model else None)
    return make_plan(replace(settings, **changes), model, material)


def test_fine_tuning_rehearses_and_adds_new_kinds_after_the_learnt_ones():
    planned = plan()
    detector, classifier = planned.jobs
    assert planned.rehearses and planned.scenes > 0
    assert (detector.classes, classifier.classes) == (FORMS, (*START.classifier.kinds, "3a"))


def test_from_scratch_knows_only_the_datas_kinds_unless_scenes_are_added():
    assert plan(model=None).jobs[1].classes == ("1m", "3a", "none")
    mixed = plan(model=None, scenes=5)
    assert not mixed.rehearses and {"3a", "9p", "7k", "back"} < set(mixed.jobs[1].classes)


def test_a_single_model_stays_single():
    (job,) = plan(model=Manifest(DetectorSpec(("9s", "1m")), None)).jobs
    assert (job.network, job.classes) == ("detector", ("9s", "1m", "3a"))


@pytest.mark.parametrize(
    ("changes", "kept"),
    [
        ({"is_crop": True}, "detector"),
        ({"kinds": [None]}, "classifier"),
        ({"minutes": {"detector": 0, "classifier": 1}}, "detector"),
    ],
)
def test_a_network_with_nothing_to_learn_is_kept(changes, kept):
    planned = plan(**changes)
    assert planned.kept == [kept]
    assert kept not in [job.network for job in planned.jobs]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"is_crop": True, "model": None}, "only crops"),
        ({"kinds": [None], "single_model": True, "scenes": 0}, "no class names a tile"),
        ({"minutes": {"detector": 0, "classifier": 0}}, "nothing to train"),
        ({"unlabelled": [Path("photos")], "model": None}, "needs a starting model"),
    ],
)
def test_what_cannot_be_trained_is_refused(changes, cause):
    with pytest.raises(TilesightError, match=cause):
        plan(**changes)


def test_checkpoints_outlast_a_stop_and_suit_only_the_same_run(tmp_path):
    with pytest.raises(KeyboardInterrupt), workspace(tmp_path / "out", []) as work:
        record_run(work, {"data": "one"})
        (work / "detector.safetensors").touch()
        raise KeyboardInterrupt
    with pytest.raises(TilesightError, match="differs in its data"), workspace(tmp_path / "out", []) as work:
        record_run(work, {"data": "another"})
    with workspace(tmp_path / "out", []) as work:
        record_run(work, {"data": "one"})
        assert (work / "detector.safetensors").exists()
    assert not work.exists()


def test_two_runs_cannot_share_a_folder(tmp_path):
    with workspace(tmp_path, []) as work:
        with pytest.raises(TilesightError, match="Another run"), workspace(tmp_path, []):
            pass
        assert work.exists()
