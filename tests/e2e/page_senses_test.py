"""The page follows the browser's language and the system's wishes for contrast and motion, and plays by ear."""

import gettext
import io
import subprocess
import unittest

from browsers import PHONE, Chromium, enter_network
from harness import ROOT
from page_case import SETTINGS, PageCase


def translations(tag):
    path = ROOT / f"assets/languages/{tag}.po"
    compiled = subprocess.run(["msgfmt", "-o", "-", path], capture_output=True, check=True).stdout
    return gettext.GNUTranslations(io.BytesIO(compiled))


class Senses(PageCase):
    @staticmethod
    def new_browser():
        return Chromium(PHONE, args=["--accept-lang=sv,ru-RU,en"])

    def catalogues_asked(self):
        return [path for path in self.front.requests if path.endswith(".mo")]

    def page_says(self):
        return self.browser.script("return [document.documentElement.lang, retry.textContent, "
                                   "document.getElementById('share-title').content]")

    def test_the_browsers_language_is_the_only_one_downloaded_until_settings_choose_another(self):
        russian, turkish = translations("ru"), translations("tr")
        browser = self.visit()
        self.wait_drawn(russian.gettext("Settings"))
        self.assertEqual(self.page_says(), ["ru", russian.pgettext("page", "Try again"),
                                            russian.pgettext("page", "Play Pong with me")])
        self.assertEqual(len(self.catalogues_asked()), 1)
        self.assertRegex(browser.file(SETTINGS), "name = [А-Я]")

        for choice in ("settings", "language", "language.tr"):
            browser.choose(choice)
        browser.wait_title("Pong - " + turkish.gettext("Settings"))
        self.wait_script(f"window.pongFile('{SETTINGS}').includes('language = tr')")
        browser.reload()
        self.wait_drawn(turkish.gettext("Settings"))
        self.assertEqual(len([name for name, _ in browser.downloads() if name.endswith(".mo")]), 1)
        self.wait_script(f"retry.textContent === {turkish.pgettext('page', 'Try again')!r}")
        self.assertEqual(self.page_says()[0], "tr")

    def test_a_language_that_does_not_arrive_leaves_english_and_a_reason(self):
        translations("ru")
        front = self.serve()
        front.stand_in = lambda path: (200, b"<p>Waking up") if path.endswith(".mo") else None
        self.browser.open(front.url)
        self.wait_drawn("could not be downloaded")
        self.wait_drawn("Settings")
        self.assertEqual(self.page_says()[0], "en")

    def test_play_by_ear_pulses_in_a_rally(self):
        browser = self.visit()
        browser.script("""window.pulses = 0;
            const start = AudioBufferSourceNode.prototype.start;
            AudioBufferSourceNode.prototype.start = function (...times) {
                window.pulses += Math.abs(this.buffer.duration - 0.09) < 0.003;  // the lined-up chord
                start.apply(this, times);
            };""")
        browser.choose("play-by-ear")
        browser.choose("play")
        self.wait_script("window.pulses > 8")

    def corner(self):
        return self.browser.script("return [...canvas.getContext('2d').getImageData(2, 2, 1, 1).data]")

    def test_the_systems_wishes_are_where_the_settings_start(self):
        self.addCleanup(self.browser.devtools, "Emulation.setEmulatedMedia", features=[])
        self.visit()
        self.assertNotEqual(self.corner(), [0, 0, 0, 255])
        for name, value, setting in [("prefers-contrast", "more", "high-contrast"),
                                     ("forced-colors", "active", "high-contrast"),
                                     ("prefers-reduced-motion", "reduce", "reduced-motion")]:
            with self.subTest(name):
                self.browser.devtools("Emulation.setEmulatedMedia", features=[{"name": name, "value": value}])
                self.visit()
                self.assertEqual(self.corner() == [0, 0, 0, 255], setting == "high-contrast")
                # One press turns it off, so it was on.
                self.browser.choose("settings")
                self.browser.choose(setting)
                self.wait_script(f"/^{setting.replace('-', '_')} = (no|off|false)/m"
                                 f".test(window.pongFile('{SETTINGS}'))")


if __name__ == "__main__":
    enter_network()
    unittest.main()
