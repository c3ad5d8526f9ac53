"""The page in a real browser, used by the names that a screen reader would speak."""

import base64
import io
import time

from PIL import Image
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
NAMES = ("Ann", "Bo", "Cy", "Dai")
STRAIGHT = "[777z] 123456p 78p 55s +9p"  # 19 points under mcr
SOURCE = "Where did the winning tile come from?"
DOUBLE_TAP_MS = 400

# What is wider than its box, or sticks out of the screen.
_CUT_OFF = """() =>
    [...document.querySelectorAll(":is(main, dialog, .top, .bottom, .banner, .camera) *")]
    .filter((part) => part instanceof HTMLElement && part.checkVisibility())
    .filter((part) => !part.closest(".unseen, .fan, .scanning") && !part.matches("input"))
    .filter((part) => part.getBoundingClientRect().right > innerWidth + 1
        || (part.clientWidth && !part.querySelector("*") && part.scrollWidth > part.clientWidth + 1)
        || (part.matches(".amount") && part.offsetWidth > part.parentElement.offsetWidth))
    .map((part) => part.outerHTML.slice(0, 120))"""

# Buttons that are not wholly on the screen, or that a tap on their top, middle or foot would miss.
_COVERED = """(buttons) => buttons.filter((button) => {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const isHit = (y) => button.contains(document.elementFromPoint((left + right) / 2, y));
    return left < 0 || right > innerWidth || ![top + 3, (top + bottom) / 2, bottom - 3].every(isHit);
}).map((button) => button.outerHTML.slice(0, 120))"""


# Stands for a first visit on which the table left the rules to the tiles.
_ASKED_BEFORE = """try {
    localStorage["tilesight.preferences"] ??= JSON.stringify({ format: 1, isAsked: true });
} catch {} // a blank page has no storage"""


class Phone:
    def __init__(self, page, is_new=False):
        """To be made before the page is opened. Only a new phone is asked what its table plays."""
        if not is_new:
            page.add_init_script(_ASKED_BEFORE)
        self.page = page
        self.taps = 0
        self.total = page.locator(".total b")
        self.verdict = page.locator(".verdict h2")
        self.alert = page.locator("[role=alert]")
        # The dialog if one is open, or else the page. Without the tiles' drawings, a search is quick.
        self.top = page.locator("dialog, #app:not(:has(dialog)) > :not(svg)")
        self.tiles = page.locator("[role=group][aria-label=Hand] button")

    def press(self, target):
        """One deliberate tap. If it came so soon as to be taken for a double tap, it is made again."""
        self.taps += 1
        self.page.evaluate("() => { heard = false; document.body.onclick = () => void (heard = true); }")
        target.click()
        if not self.page.evaluate("heard"):
            self.page.wait_for_timeout(DOUBLE_TAP_MS)
            target.click()

    def shown_photo(self):
        """The part of the photo that is on show, once it is drawn."""
        canvas = self.page.locator(".photo canvas:not([width='0'])")
        return Image.open(
            io.BytesIO(base64.b64decode(canvas.evaluate("(it) => it.toDataURL()").split(",")[1]))
        )

    def double_tap(self, target):
        """Two touches on one spot, with time between them for the screen to change."""
        target.scroll_into_view_if_needed()
        self.page.wait_for_timeout(DOUBLE_TAP_MS)
        box = target.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        browser, now = self.page.context.new_cdp_session(self.page), time.time()
        # Their times are given, so that a busy machine cannot stretch them into two taps.
        for seconds in (0, 0.15):
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": now + seconds, **spot}
                browser.send("Input.dispatchMouseEvent", event)
            self.page.wait_for_timeout(DOUBLE_TAP_MS)

    def button(self, name, within=None):
        place = self.top.get_by_role("group", name=within) if within else self.top
        return place.get_by_role("button", name=name, exact=isinstance(name, str)).first

    def tap(self, name, within=None):
        self.press(self.button(name, within))

    def tap_tile(self, label):
        self.press(self.tiles.and_(self.page.get_by_label(label)).first)

    def choose(self, label, data, name="photo.jpg"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.get_by_label(label, exact=True).set_input_files(file)

    def scored(self):
        expect(self.page.locator(".verdict[aria-busy=false]")).to_be_visible()

    def read(self, photo, label="Choose a photo"):
        self.choose(label, photo)
        expect(self.page.locator(".photo")).to_be_visible()
        self.scored()

    def type_hand(self, text):
        self.tap("Hand")
        self.tap("Enter tiles")
        self.fill_in_hand(text)

    def fill_in_hand(self, text):
        self.press(self.page.get_by_text("Type the whole hand"))
        self.page.get_by_role("textbox").fill(text)
        self.tap("Score")
        expect(self.page.locator("dialog")).to_have_count(0)
        self.scored()

    def answer(self, question, *choices):
        for choice in choices:
            self.tap(choice, within=question)
            self.scored()

    def settle(self):
        """Accepts the tiles, and gives each open question its first answer."""
        first = self.page.locator(".first")
        self.scored()
        while first.count():
            plain = first.get_by_role("button", name="The tiles are right")
            for name in ("Nothing claimed", "Nobody", "None", "Done"):
                plain = plain.or_(first.get_by_role("button", name=name, exact=True))
            self.press((plain if plain.count() else first.locator("button:not(.clashes)")).last)
            self.scored()

    def choose_rules(self, name):
        self.page.get_by_role("combobox", name="What does your table play?").select_option(name)

    def start_game(self, names=NAMES, rules="mcr"):
        self.tap("Score sheet")
        if rules:
            self.choose_rules(rules)
        for seat, name in zip(("East", "South", "West", "North"), names, strict=False):
            self.page.get_by_label(f"Name at {seat}").fill(name)
        self.tap("Start the game")
        expect(self.page.locator(".players")).to_be_visible()

    def record(self, button="Add to the sheet"):
        self.tap(button)
        expect(self.page.locator("dialog, .verdict")).to_have_count(0)

    def expect_totals(self, totals):
        """By player in a running game, and by place in a finished one."""
        expect(self.page.locator(".players b, .places b")).to_have_text(totals.replace("-", "−").split())

    def cut_off(self):
        return self.page.evaluate(_CUT_OFF)

    def covered(self, buttons):
        assert buttons.count()
        return buttons.evaluate_all(_COVERED)

    def until(self, condition):
        """Playwright's own wait_for_function would need eval, which the page's policy forbids."""
        self.page.evaluate(f"""async () => {{
            for (let waits = 0; !({condition}); waits++) {{
                if (waits > 1200) throw new Error("It did not come true in two minutes.");
                await new Promise((go) => setTimeout(go, 100));
            }}
        }}""")
