"""The memory of a tab that reads photo after photo. It has a browser of its own, with no other tab."""

from phone import PHONE, Phone
from PIL import Image
from static_site import tab_megabytes

from tilesight.web.site.build import ROOT

EXAMPLE = ROOT / "examples/mahjong.jpg"
COUNT_FACES = """async (input) => {
    window.app ??= await (await import("./tilesight.js")).open();
    return (await app.recognize(input.files[0])).faces.length;
}"""


def test_50_photos_and_then_48_megapixel_ones_take_under_350_mb(new_page, host, tmp_path):
    usual, largest = tmp_path / "12.jpg", tmp_path / "48.jpg"
    with Image.open(EXAMPLE) as image:
        for path, size in ((usual, (4000, 3000)), (largest, (8000, 6000))):
            image.resize(size, Image.Resampling.BILINEAR).save(path, quality=90)
    page = new_page()
    page.route("**/blank.html", lambda it: it.fulfill(content_type="text/html", body="<input type=file>"))
    page.goto(f"{host.url}blank.html")
    page.unroute_all()  # or each download would pass through the tab's debugger
    for photos in ([usual] * 3 + [EXAMPLE] * 47, [largest] * 3):
        for photo in photos:
            page.locator("input").set_input_files(photo)
            assert page.locator("input").evaluate(COUNT_FACES) >= 14
        assert tab_megabytes() < 350
    page.close()


def test_the_page_keeps_no_photo_that_it_has_shown(new_page, host, tmp_path):
    largest = tmp_path / "48.jpg"
    with Image.open(EXAMPLE) as image:
        image.resize((8000, 6000), Image.Resampling.BILINEAR).save(largest, quality=90)
    phone = Phone(new_page(**PHONE))
    phone.page.goto(host.url)
    megabytes = []
    for photo in (EXAMPLE, *[largest] * 4):
        phone.page.get_by_label("Choose a photo").set_input_files(photo)
        assert phone.shown_photo().width > 700
        megabytes.append(tab_megabytes())
        phone.tap("Put aside")
    assert megabytes[-1] - megabytes[0] < 60, "one such photo takes 192 MB when it is decoded whole"
