"""tilesight.js in Chromium, installed as a package in another project, against the routes in CPython."""

import base64
import io
import json
import re
import subprocess

import pillow_heif
import pytest
from PIL import Image
from playwright.sync_api import expect
from static_site import FileServer, write_clip

from tilesight.api.calls import ROUTES, call
from tilesight.imaging.decoding import decode
from tilesight.models.waiting import wait
from tilesight.scoring import LANGUAGES
from tilesight.vision import Reader, TileSets
from tilesight.web.site.build import ROOT, js_name

EXAMPLE = (ROOT / "examples/mahjong.jpg").read_bytes()
HOUSE_RULES = {"base": "hong-kong", "minimum": 1, "limit": 8}
SITUATION = {"seat_wind": "south", "round_wind": "east", "discarder": "west"}
TYPED = [
    *(
        {"hand": "[777z] 567m 123345p 2m +2m", "rules": rules, "situation": SITUATION}
        for rules in ("mcr", "mcr-wmo", "classic", "hong-kong", "riichi", HOUSE_RULES)
    ),
    {"hand": "123456789m 111p 234s 5z +5z 12f", "rules": "taiwan"},
    {"hand": "[2222m] 345m 111777p 9p +9p", "rules": "sichuan", "situation": {"self_drawn": True}},
    {"hand": "123r 77k", "rules": "xiangqi-32"},
    {"hand": "123r 456k 7k +7k", "rules": "xiangqi"},
    {"hand": "一二三萬 456p 789s 東東東 2m"},
    {"hand": "11111m"},
    {"hand": "123m", "rules": "no such rules"},
    {"hand": 7},
]
CALL = """async ([method, values]) => {
    const blob = (text) => new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
    const revive = (value) => (value?.file === undefined ? value : blob(value.file));
    try {
        const body = await app[method](...JSON.parse(values, (_, value) => revive(value)));
        if (!(body instanceof Blob)) return JSON.stringify(body);
        const bytes = new Uint8Array(await body.arrayBuffer());
        return JSON.stringify({ file: btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join("")) });
    } catch (error) {
        return JSON.stringify({ error: { ...error, message: error.message } });
    }
}"""


class App:
    def __init__(self, page):
        self.page = page

    def __getattr__(self, method):
        def ask(*values):
            sent = json.dumps(values, default=lambda data: {"file": base64.b64encode(data).decode()})
            reply = json.loads(self.page.evaluate(CALL, [method, sent]))
            return base64.b64decode(reply["file"]) if reply and "file" in reply else reply

        return ask


def run(*command, within):
    done = subprocess.run(command, cwd=within, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(site, tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "index.html").write_text("<!doctype html><html lang='en-GB'><meta charset='utf-8'><body>")
    offline = ("--offline", "--silent", f"--cache={folder / 'cache'}")
    packed = run("npm", "pack", *offline, site, within=folder).strip()
    run("npm", "install", *offline, "--no-audit", packed, within=folder)
    return folder


@pytest.fixture(scope="module")
def example_page(project, new_page):
    server, page = FileServer(project), new_page()
    page.goto(server.url + "node_modules/tilesight/example.html")
    yield page
    server.stop()


@pytest.fixture(scope="module")
def app(example_page):
    example_page.goto(example_page.url.removesuffix("node_modules/tilesight/example.html"))
    example_page.evaluate("""async () => {
        const { open } = await import("./node_modules/tilesight/tilesight.js");
        window.app = await open({ language: "zh-Hant" });
    }""")
    return App(example_page)


@pytest.fixture(scope="module")
def reader():
    return Reader(threads=1)


def in_python(route, request=None, photos=(), host=None):
    status, body = wait(call(route, request, photos, "zh-Hant", host))
    return {"error": body["error"] | {"status": status}} if status >= 400 else json.loads(json.dumps(body))


def saved(image, form, **options):
    file = io.BytesIO()
    image.save(file, form, **options)
    return file.getvalue()


LARGE = saved(Image.open(io.BytesIO(EXAMPLE)).resize((4032, 3024)), "JPEG")
PROGRESSIVE = saved(Image.open(io.BytesIO(EXAMPLE)), "JPEG", progressive=True)


def test_the_manuals_page_scores_a_photo(example_page, reader):
    source = (ROOT / "web/site/example.html").read_text("utf-8")
    assert len(source.splitlines()) <= 10
    assert source in (ROOT / "docs/phone.md").read_text("utf-8")
    example_page.locator("input").set_input_files(ROOT / "examples/mahjong.jpg")
    reply = in_python("recognize", {"seat_wind": "east", "self_drawn": True}, [EXAMPLE], reader.host)
    shown = example_page.locator("output:not(:empty)").inner_text()
    assert shown == f"{reply['hand']['text']} scores {reply['result']['total']}"

    tiles = [face["box"] for face in reply["faces"] if face["group"] == "concealed"]
    lacking = Image.open(io.BytesIO(EXAMPLE))
    for box in tiles[:2]:
        lacking.paste(lacking.getpixel((0, lacking.height - 1)), box)
    file = {"name": "short.jpg", "mimeType": "image/jpeg", "buffer": saved(lacking, "JPEG")}
    example_page.locator("input").set_input_files(file)
    expect(example_page.locator("output")).to_have_text(re.compile(r"\d[a-z] does not win$"))


def test_it_needs_neither_stack_switching_nor_shared_memory(app):
    (worker,) = app.page.workers
    assert worker.evaluate("[typeof SharedArrayBuffer, typeof WebAssembly.Suspending]") == ["undefined"] * 2


def test_each_route_is_a_method_with_types(app, project):
    methods = app.page.evaluate("Object.keys(app)")
    assert len(methods) == len(ROUTES) + 2
    (project / "use.ts").write_text(f"""
        import {{ open, type App }} from "tilesight";
        export const methods: (keyof App)[] = {json.dumps(methods)};
        const app = await open({{ language: "ja" }});
        const reply = await app.recognize(new Blob(), {{ self_drawn: true, region: [0, 0, 9, 9] }});
        export const wins: boolean = reply.result.wins && (await app.score({{ hand: "1m" }})).result.wins;
        await app.recognize(new Blob(), {{ rules: {{ extends: "mcr", minimum: 1 }}, questions: true }});
        await app.improveTileset("Ivory", new Blob(), {{ faces: reply.faces, create: true }});
        const {{ faces }} = await app.checkTileset(new Blob());
        await app.learnTileset("Ivory", [new Blob()], {{ faces }});
        await app.changeFaces("Ivory", {{ remove: ["1"] }});
        await app.restoreTileset("Ivory");
        // @ts-expect-error
        await app.score({{ hnad: "1m" }});
        // @ts-expect-error
        await app.recognize("photo.jpg");
        const finder = document.createElement("tilesight-viewfinder");
        finder.fields = {{ seat_wind: "east" }};
        finder.addEventListener("hand", ({{ detail }}) => {{
            document.createElement("tilesight-tiles").tiles = detail.reply.hand.text ?? "";
            // @ts-expect-error
            detail.reply.hnad;
        }});
    """)
    options = ["--strict", "--noEmit", "--target", "es2022", "--module", "nodenext"]
    run(ROOT / "node_modules/.bin/tsc", *options, "use.ts", within=project)


def test_a_server_that_renders_pages_can_import_the_package(project):
    script = "console.log(Object.keys(await import('tilesight')).join())"
    assert run("node", "--input-type=module", "--eval", script, within=project) == "Failure,open\n"


@pytest.mark.parametrize(
    ("text", "drawn", "left_as_text"),
    [
        ("[777z] 40p5s +3p 6f", "7z 7z 7z 4p 0p 5s 3p 6f", ""),
        ("(5505m)(????)12r+7k", "back 0m 5m back back back back back 1r 2r 7k", ""),
        ("8z <b>x</b> 1m 12", "1m", "8z<b>x</b>12"),
    ],
)
def test_the_tiles_element_draws_the_notation(app, text, drawn, left_as_text):
    app.page.evaluate("document.body.innerHTML = '<tilesight-tiles tiles=9m style=--tile:20px>'")
    element = app.page.locator("tilesight-tiles")
    element.evaluate("(element, text) => (element.tiles = text)", text)
    assert element.locator("svg").evaluate_all("(all) => all.map((svg) => svg.dataset.tile)") == drawn.split()
    assert "".join(element.locator(".groups > span:not(:has(svg))").all_inner_texts()) == left_as_text
    expect(element.locator("svg").first).to_have_css("width", "20px")
    assert app.page.evaluate("document.fonts.load('9px \"Tilesight Brush\"').then((f) => f.length)") == 1


def test_the_viewfinder_element_gives_a_filmed_or_chosen_hand_or_says_why_not(app, clip, reader):
    page = app.page
    write_clip(clip, decode(EXAMPLE).pixels)
    next_event = """() => void (window.next = new Promise((done) => {
        for (const type of ["hand", "failure"]) addEventListener(type, (event) => done(event.detail));
    }))"""
    page.evaluate(next_event)
    page.evaluate("""() => {
        document.body.innerHTML = "<tilesight-viewfinder rules='hong-kong'>";
        document.body.firstChild.fields = { seat_wind: "west", self_drawn: true, questions: true };
    }""")
    track = page.locator("video").evaluate_handle("""(video) =>
        new Promise((done) => (video.srcObject ? done() : (video.onplay = done)))
            .then(() => video.srcObject.getTracks()[0])""")
    fields = {"rules": "hong-kong", "seat_wind": "west", "self_drawn": True}
    wanted = wait(call("recognize", fields, [EXAMPLE], "en", reader.host)).body
    size, filmed = page.evaluate("next.then(({ photo, reply }) => [photo.size, reply])")
    assert size > 0
    assert (filmed["rules"], filmed["situation"]) == (wanted["rules"], wanted["situation"])
    assert "questions" in filmed
    assert filmed["hand"]["concealed"] == wanted["hand"]["concealed"]
    assert track.evaluate("(track) => track.readyState") == "ended"

    def choose(data):
        page.evaluate(next_event)
        page.get_by_role("button", name="New photo").click()
        page.get_by_label("Photos").set_input_files(
            {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": data}
        )

    choose(EXAMPLE)
    assert page.evaluate("next.then(({ reply }) => reply.result)") == wanted["result"]
    choose(b"Dear Ann,")
    code, message = page.evaluate("next.then(({ code, message }) => [code, message])")
    assert code == "not_an_image"
    expect(page.get_by_role("status")).to_have_text(message)
    assert len(page.workers) == 1
    page.evaluate("document.body.replaceChildren()")


@pytest.mark.parametrize("body", TYPED, ids=str)
def test_typed_hands_and_their_refusals_give_identical_json(app, body):
    assert app.score(body) == in_python("score", body)
    assert app.listQuestions(body) == in_python("list_questions", body)


@pytest.mark.parametrize("name", [name for name, route in ROUTES.items() if route.examples])
def test_the_documented_examples_of_each_route_give_identical_json(app, name):
    for example in ROUTES[name].examples.values():
        body = json.loads(json.dumps(example() if callable(example) else example))
        reply = getattr(app, js_name(name))(body)
        assert "error" not in reply
        assert reply == in_python(name, body)


def test_house_rules_in_a_legacy_encoding_open_as_in_python(app):
    text = '# 我們家的規矩：一番起糊，八番封頂\nextends = "hong-kong"\nminimum = 1\n'
    body = {"file": base64.b64encode(text.encode("big5")).decode()}
    # Not through `App`, which takes an object with a `file` for a Blob.
    reply = app.page.evaluate("(body) => app.checkRules(body).then(JSON.stringify)", body)
    assert json.loads(reply)["description"]["minimum"] == 1
    assert json.loads(reply) == in_python("check_rules", body)


def test_one_call_gives_a_photos_questions_and_another_its_advice(app, reader):
    reply, wanted = (
        app.recognize(EXAMPLE, {"questions": True}),
        in_python("recognize", {"questions": True}, [EXAMPLE], reader.host),
    )
    assert reply["questions"]["questions"]
    assert reply["questions"]["questions"] == wanted["questions"]["questions"]
    advice = in_python("advise_photo", {}, [EXAMPLE], reader.host)
    assert app.advisePhoto(EXAMPLE)["shanten"] == advice["shanten"]


def test_the_catalogues_and_the_sheet_give_identical_json(app):
    assert app.listRules() == in_python("list_rules")
    assert app.getRules("riichi-3") == in_python("get_rules", {"name": "riichi-3"})
    assert app.listTiles() == in_python("list_tiles")
    start = {"rules": "riichi", "names": ["安", "<b>", "Cy", ""]}
    assert app.startSheet(start) == in_python("start_sheet", start)


def test_the_devices_own_words_are_in_each_language(app, site):
    address = f"./node_modules/tilesight/{next(site.glob('app-*')).name}/device/strings.js"
    strings = app.page.evaluate("(address) => import(address).then((module) => module.STRINGS)", address)
    assert set(strings) == set(LANGUAGES)
    assert all(set(words) == set(strings["en"]) for words in strings.values())


def edges_of_hand(reply):
    """Other faces are left out, since a doubtful one may rightly come and go with the JPEG decoder."""
    return [edge for face in reply["faces"] if face["group"] != "ignored" for edge in face["box"]]


# What a camera stores so that each EXIF orientation shows the photo upright.
STORED = {
    1: None,
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


@pytest.mark.parametrize(
    ("orientation", "size", "form"),
    [
        *((orientation, size, "JPEG") for orientation in STORED for size in (None, (4032, 3024))),
        (6, (3201, 2401), "JPEG"),  # sides that no reduction divides
        (1, (3201, 2401), "PNG"),  # decoded whole, and read out in several strips
    ],
    ids=str,
)
def test_a_photo_reads_as_in_python_at_any_size_and_exif_rotation(app, reader, orientation, size, form):
    image, exif = Image.open(io.BytesIO(EXAMPLE)), Image.Exif()
    exif[0x0112] = orientation
    image = image.resize(size or image.size)
    stored = image.transpose(STORED[orientation]) if orientation > 1 else image
    photo = saved(stored, form, exif=exif, quality=92, compress_level=1)
    here, there = in_python("recognize", {}, [photo], reader.host), app.recognize(photo)
    assert (there["image"], there["hand"], there["result"]) == (here["image"], here["hand"], here["result"])
    assert edges_of_hand(there) == pytest.approx(edges_of_hand(here), abs=image.width / 200)


@pytest.mark.parametrize("photo", [EXAMPLE, LARGE, PROGRESSIVE], ids=["small", "large", "progressive"])
def test_a_jpeg_that_lacks_only_its_end_marker_reads_as_the_whole_one(app, photo):
    assert app.recognize(photo[:-2])["faces"] == app.recognize(photo)["faces"]


def test_a_typed_hand_is_scored_while_a_photo_is_being_read(app):
    order = app.page.evaluate(
        """async (photo) => {
            const blob = await (await fetch(`data:;base64,${photo}`)).blob(), order = [];
            const photos = [1, 2].map((n) => app.recognize(blob).then(() => order.push(`photo ${n}`)));
            await Promise.race(photos);
            await Promise.all([...photos, app.listTiles().then(() => order.push("typed"))]);
            return order;
        }""",
        base64.b64encode(EXAMPLE).decode(),
    )
    assert order == ["photo 1", "typed", "photo 2"]


@pytest.mark.parametrize(
    "photo",
    [
        b"",
        b"Dear Ann,",
        EXAMPLE[:100],
        LARGE[: len(LARGE) // 2],
        PROGRESSIVE[: PROGRESSIVE.rindex(b"\xff\xda")],
        saved(Image.new("1", (8000, 7000)), "PNG"),
        saved(Image.new("RGB", (64, 64), "green"), "PNG"),
    ],
    ids=["empty", "text", "damaged", "cut short", "a scan short", "too many pixels", "no tiles"],
)
def test_a_bad_photo_is_refused_as_in_python(app, reader, photo):
    reply = app.recognize(photo)
    assert "error" in reply
    assert reply == in_python("recognize", {}, [photo], reader.host)


def test_what_only_a_server_can_do_is_refused_plainly(app):
    too_large = "app.recognize(new Blob([new Uint8Array(50e6)])).catch((error) => error.code)"
    assert app.page.evaluate(too_large) == "photo_too_large"
    assert app.recognize(EXAMPLE, {"annotate": True})["error"]["fields"] == ["annotate"]
    heic = io.BytesIO()
    pillow_heif.from_pillow(Image.new("RGB", (64, 64))).save(heic)
    error = app.recognize(heic.getvalue())["error"]
    assert error["code"] == "cannot_decode"
    assert "JPEG" in error["message"]


def test_a_set_is_taught_used_and_passed_both_ways_as_a_file(app, reader):
    faces = app.checkTileset(EXAMPLE)["faces"]
    assert "error" not in app.learnTileset("象牙", EXAMPLE, {"faces": faces})
    assert app.learnTileset("象牙", EXAMPLE, {"faces": faces})["error"]["code"] == "tileset_exists"
    taught, plain = (app.recognize(EXAMPLE, fields)["hand"] for fields in ({"tileset": "象牙"}, {}))
    assert sorted(taught["text"].split()) == sorted(plain["text"].split())

    learnt = TileSets(reader).import_(app.exportTileset("象牙"))
    assert [learnt.to_json()] == app.listTilesets()["tilesets"]
    assert app.removeTileset("象牙") is None
    assert app.recognize(EXAMPLE, {"tileset": "象牙"})["error"]["code"] == "unknown_tileset"

    released = (ROOT / "tests/vision/tilesets/version-1.tileset").read_bytes()
    name = app.importTileset(released)["name"]
    assert [each["name"] for each in app.listTilesets()["tilesets"]] == [name]
