"""Real training runs, a few seconds each, in processes whose use of the network is recorded and refused."""

import json
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import psutil
import pytest
from offline import Offline
from PIL import Image
from safetensors.numpy import load_file

from tilesight.cli.main import main
from tilesight.datasets.faces.tile_sets import Materials, TileSet
from tilesight.datasets.scenes.folder import render_folder
from tilesight.datasets.scenes.render import sheet_scene
from tilesight.imaging.boxes import overlap
from tilesight.imaging.kinds import ALL_KINDS
from tilesight.models.manifest import SHIPPED, Manifest

ROW = ["1m", "2m", "3m", "4p", "5p", "6p", "7s", "8s", "9s", "1z", "1z", "1z", "7z", "7z"]

EXPORT_AS_ULTRALYTICS_DOES = """
import sys
from pathlib import Path
from tilesight.models.training.detector.training import FaceDetector, load_matching
from ultralytics.engine.exporter import Exporter

shipped, names = Path(sys.argv[1]), ["1S", "back", "dice", "chip"]
network = FaceDetector(shipped / "detector.yaml", names)
load_matching(network, shipped / "detector.safetensors")
network.names, network.task, network.pt_path = dict(enumerate(names)), "detect", "best.pt"
Exporter(overrides={"format": "onnx", "imgsz": 640, "batch": 1, "simplify": False})(model=network)
"""


def contents(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit) as ended:
        main(list(map(str, arguments)))
    assert ended.value.code == 1
    return capsys.readouterr().err.splitlines()[-1]


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """A YOLO folder whose jokers are called `fortune`, and a map that makes them another kind."""
    folder = tmp_path_factory.mktemp("data") / "my [tiles] 麻將"
    render_folder(folder, 6, Materials(), games=["mahjong"], seed=1, long_side=640)
    (folder / "scenes.jsonl").unlink()
    names = ["fortune" if kind == "1j" else kind for kind in ALL_KINDS]
    (folder / "data.yaml").write_text(f"names: {json.dumps(names)}")
    with (folder / "labels/00000.txt").open("a") as labels:
        labels.write(f"{names.index('fortune')} 0.05 0.05 0.05 0.07\n")
    (folder.parent / "map.yaml").write_text("fortune: 3a")
    return folder


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    path = tmp_path_factory.mktemp("photo") / "hand.jpg"
    path.write_bytes(sheet_scene([ROW], TileSet(1, Materials()), 1).jpeg)
    return path


@pytest.fixture(scope="module")
def run(tmp_path_factory, data):
    """A fine-tuning that is killed once both networks have a checkpoint, and then run again."""
    offline, untouched = Offline(tmp_path_factory.mktemp("run")), contents(data)
    command = ["train", data, "--class-map", data.parent / "map.yaml", "--minutes", "0.15", "--scenes", "4"]
    Image.effect_noise((320, 240), 60).save(offline.folder / "desk.png")
    command += ["--clutter", "desk.png"]
    out = offline.folder / "trained-model"
    first = offline.start(*command)
    while len(list(out.glob("unfinished/*.safetensors"))) < 2:
        assert first.poll() is None, first.stderr.read()
        time.sleep(0.05)
    workers = psutil.Process(first.pid).children()
    first.kill()
    first.communicate()  # returns once the workers, which share its pipes, have gone too
    has_model = (out / "manifest.json").exists()
    second = offline.run(*command)
    return SimpleNamespace(
        offline=offline, out=out, workers=workers, had_model=has_model, second=second, untouched=untouched
    )


def test_a_killed_run_resumes(run):
    assert len(run.workers) >= 2 and not run.had_model
    assert "Resuming" in run.second.err and "Rendering" not in run.second.err
    assert not (run.out / "unfinished").exists()


def test_both_networks_change_and_what_they_knew_is_still_declared(run):
    assert Manifest.read(run.out) == Manifest.read(SHIPPED)
    assert (run.out / "numbers.onnx").read_bytes() == (SHIPPED / "numbers.onnx").read_bytes()
    for name, layer in (("detector", "model.1.conv.weight"), ("classifier", "late.0.conv1.weight")):
        old, new = (load_file(folder / f"{name}.safetensors")[layer] for folder in (SHIPPED, run.out))
        assert 0 < abs(new - old).max() < abs(old).max() / 10


def test_the_report(run):
    report = json.loads((run.out / "report.json").read_text())
    assert report["held_out"] and report["before"]["tiles"] == report["after"]["tiles"] > 0
    assert f"{report['after']['tiles']} tiles" in run.second.out
    assert "fortune=3a" in run.second.err and "Photos with no tile: 1." in run.second.err
    assert Image.open(run.out / "confusion.png").format == "PNG"


def test_the_new_model_scores_a_photo(run, photo):
    reply = json.loads(run.offline.run("score", photo, "--model", run.out, "--json").out)
    assert [face["tile"] for face in sorted(reply["faces"], key=lambda face: face["box"])] == ROW
    assert reply["result"]["complete"]


def test_the_data_is_untouched(run, data):
    assert contents(data) == run.untouched


def test_fine_tuning_opens_no_connection(run):
    assert run.offline.log.read_text().count("watching") >= 6  # two runs, each with two workers
    assert run.offline.addresses() == set()


def test_the_guard_would_notice_one(tmp_path):
    offline = Offline(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        offline.run(python=("-c", f"import socket; socket.socket().connect(('127.0.0.1', {port}))"), status=1)
    assert offline.addresses() == {f"127.0.0.1:{port}"}


def test_from_scratch_asks_only_for_the_backbone_that_it_announces(tmp_path, data):
    asked = []

    class EmptyHub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            self.send_error(404)

        do_GET = do_HEAD

    offline = Offline(tmp_path)
    with HTTPServer(("127.0.0.1", 0), EmptyHub) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        address = f"127.0.0.1:{hub.server_port}"
        offline.environment |= {"ALLOWED_ADDRESS": address, "HF_ENDPOINT": f"http://{address}"}
        offline.environment |= {
            "HF_HOME": str(tmp_path),
            "HF_HUB_CACHE": str(tmp_path),
            "HF_HUB_OFFLINE": "0",
        }
        ended = offline.run(
            "train", data, "--from-scratch", "--class-map", data.parent / "map.yaml", status=1
        )
        hub.shutdown()
    assert "downloaded from huggingface.co" in ended.err
    assert "could not be downloaded" in ended.err.splitlines()[-1] and "Traceback" not in ended.err
    assert offline.addresses() == {address}
    assert asked and all("resnet18" in path for path in asked)


def test_a_single_model_from_scratch(tmp_path, data, photo):
    offline = Offline(tmp_path)
    options = [
        "--from-scratch",
        "--single-model",
        "--minutes",
        "0.02",
        "--class-map",
        data.parent / "map.yaml",
    ]
    offline.run("train", "--partly-boxed", data, "--out", "single", *options)
    manifest = Manifest.read(tmp_path / "single")
    assert manifest.classifier is None and {"2m", "3a"} < set(manifest.detector.classes)
    assert "faces" in json.loads(offline.run("read", photo, "--model", "single", "--json").out)
    assert offline.addresses() == set()


def test_a_model_exported_by_ultralytics_reads_photos(tmp_path, photo):
    offline = Offline(tmp_path)
    offline.run(SHIPPED, python=("-c", EXPORT_AS_ULTRALYTICS_DOES))
    assert "best.class-map.yaml" in offline.run("read", photo, "--model", "best.onnx", status=1).err
    (tmp_path / "best.class-map.yaml").write_text("1S: 1s")
    reply = json.loads(offline.run("read", photo, "--model", "best.onnx", "--json").out)
    fronts = [face for face in reply["faces"] if face["tile"] != "back"]  # one of the model's own classes
    assert {face["tile"] for face in fronts} == {"1s"}
    for tile in sheet_scene([ROW], TileSet(1, Materials()), 1).boxes:
        if tile.kind in ROW:
            assert max(overlap(tile.box, face["box"])[0] for face in fronts) > 0.7


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ([], "'fortune'"),
        (["missing"], "no such file"),
        (["--minutes", "ten"], "--minutes takes a number"),
        (["--learning-rate", "1,2,3"], "--learning-rate takes a number"),
        (["--hold-out", "20"], "--hold-out is a share"),
        (["--device", "tpu"], "--device is cpu"),
        (["--device", "63"], "GPU that is not there"),
        (["--model", SHIPPED / "detector.onnx"], "starts from a model folder"),
        (["--model", "best.onnx"], "no such file"),
        (["--model", SHIPPED, "--from-scratch"], "do not go together"),
        (["--class-map", "missing.yaml"], "cannot be read"),
    ],
)
def test_a_refused_run_says_why_and_leaves_nothing(tmp_path, monkeypatch, capsys, data, options, cause):
    monkeypatch.chdir(tmp_path)
    assert cause in refusal(capsys, "train", *options, data)
    assert not list(tmp_path.iterdir())


def test_nothing_is_written_over_or_among_the_users_files(tmp_path, capsys, data):
    (tmp_path / "notes.txt").write_text("mine")
    assert "already exists" in refusal(capsys, "train", data, "--out", tmp_path)
    assert "only read" in refusal(capsys, "train", data, "--out", data / "model")
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"] and not (data / "model").exists()


def test_without_the_train_extra(tmp_path, data):
    hide = "import sys; sys.modules.update(torch=None, ultralytics=None, timm=None, matplotlib=None);"
    code = hide + "from tilesight.cli.main import main; main()"
    (line,) = Offline(tmp_path).run("train", data, python=("-c", code), status=1).err.splitlines()
    assert "train extra" in line
