"""The translators' tool, on a tiny project of its own."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[2] / "assets/languages"

CODE = """
/* TRANSLATORS: A name, then points. */
tr(language, "%s leads by %d", name, lead);
tr_plural(language, wins, "%d win", "%d wins", wins);
tr_in(language, "replay", "Play");
MSGID_IN("made-up names", "{Brave} {Otter}");
"""
PAGE = '<html lang="en"><title>Pong</title><meta property="og:title" content="Join"><p id="a">Wait</p>'
WORDS = "|".join("abcdefghijklmnopqrstuvw")
GERMAN = {"%s leads by %d": "%2$d vorn: %1$s", "Play": "Abspielen", "Join": "Komm <mit>", "Wait": "Warte",
          "{Brave} {Otter}": f"{{{WORDS}}} {{{WORDS}}}"}


class Messages(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.root / "client/web/page").mkdir(parents=True)
        (self.root / "assets/languages").mkdir(parents=True)
        self.code = self.root / "client/a.c"
        self.code.write_text(CODE)
        self.page = self.root / "client/web/page/index.html"
        self.page.write_text(PAGE)
        self.po = self.root / "assets/languages/de.po"

    def tool(self, *arguments):
        return subprocess.run([sys.executable, TOOLS / "messages.py", *arguments], capture_output=True,
                              text=True, env={**os.environ, "PONG_SOURCE": str(self.root)}, check=False)

    def translate(self):
        self.tool("add", "de", "Deutsch")
        text = self.po.read_text().replace('[0] ""', '[0] "%d Sieg"').replace('[1] ""', '[1] "%d Siege"')
        for english, german in GERMAN.items():
            text = text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{german}"')
        self.po.write_text(text)

    def assert_fault(self, fault):
        result = self.tool("check")
        self.assertEqual(result.returncode, 1)
        self.assertIn(fault, result.stderr)

    def test_no_translation_and_a_whole_one_both_pass(self):
        self.assertEqual(self.tool("check").stdout, "6 messages, and no faults\n")
        self.translate()
        self.tool("refresh")
        self.assertIn("A name, then points", self.po.read_text())
        self.assertEqual(self.tool("check").stdout, "6 messages, and no faults\n")

    def test_a_changed_sentence_fails_until_it_is_translated_again(self):
        self.translate()
        self.code.write_text(CODE.replace("leads by", "now leads by"))
        self.assert_fault("'%s leads by %d': stale")
        self.assert_fault("'%s now leads by %d': missing")
        self.tool("refresh")
        self.assert_fault("'%s now leads by %d': marked fuzzy")

    def test_each_fault_of_a_translation_is_named(self):
        self.translate()
        whole = self.po.read_text()
        for right, wrong, fault in [("%2$d vorn: %1$s", "%d vorn: %s", "de.po:"),
                                    ("%2$d vorn: %1$s", "%s vorn", "de.po:"),
                                    ("Abspielen", "100 % ab", "de.po:"),
                                    ("%d Siege", "", "de.po"),
                                    ("Warte", "", "not translated"),
                                    ("a|b|c|", "", "400 names"),
                                    ("a|", "Donaudampfschiff|", "1 to 20 characters")]:
            with self.subTest(wrong=wrong):
                self.po.write_text(whole.replace(right, wrong))
                self.assert_fault(fault)

    def test_a_message_that_cannot_be_found_or_formatted_fails(self):
        self.code.write_text('tr(language, NOTE); tr(language, "Key %c", key);')
        self.assert_fault("must be a literal")
        self.assert_fault("can be formatted")

    def test_the_page_is_written_in_the_language_and_a_translation_stays_text(self):
        self.translate()
        subprocess.run(["msgfmt", "-o", self.root / "de.mo", self.po], check=True)
        subprocess.run([sys.executable, TOOLS / "page_texts.py", self.page, self.root / "de.mo"], check=True)
        self.assertEqual(self.page.with_name("index.de.html").read_text(),
                         PAGE.replace('"en"', '"de"').replace("Join", "Komm &lt;mit&gt;").replace("Wait", "Warte"))


if __name__ == "__main__":
    unittest.main()
