"""What the page's tests share: one browser for a class, and a new site for each test."""

from browsers import PHONE, Chromium, PageServer
from front import Front
from harness import Bot, Case, seat, wait_for

SETTINGS, RECORDS = ".config/pong/settings.ini", ".local/share/pong/records.txt"


def is_seated(row):
    return row.own != "none" and seat(row, row.own) == "player"


class PageCase(Case):
    site = {}  # options for Front

    @staticmethod
    def new_browser():
        return Chromium(PHONE)

    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(cls.new_browser())

    def tearDown(self):
        errors = self.browser.script("return window.pongErrors?.() || []")
        self.browser.command("/url", {"url": "about:blank"})
        self.assertEqual(errors, [])

    def serve(self, *stubs, args=(), **site):
        """Each site is another origin, so each test is a first visit."""
        self.server = self.start(PageServer(*args))
        self.front = self.enterContext(Front(self.server, "drawn", *stubs, **{**self.site, **site}))
        return self.front

    def visit(self, *stubs, **options):
        self.browser.open(self.serve(*stubs, **options).url)
        return self.browser

    def friends_link(self, *args):
        self.friend = self.start(Bot(self.server.address, "--create", *args))
        return self.front.link(self.friend.wait_line(r"http://\S+")[0])

    def direct(self, link):
        """The same room's link, without the proxy."""
        return f"{self.server.url}#{link.partition('#')[2]}"

    def invite(self):
        self.browser.choose("Invite a friend")
        return wait_for(lambda: "#" in self.browser.link() and self.browser.link(), "the room's link")

    def wait_script(self, source, **options):
        return wait_for(lambda: self.browser.script(f"return {source}"), source, **options)

    def drawn(self):
        """The texts of the latest frame, with a space between each two."""
        return self.browser.script("return window.drawn.join(' ')")

    def wait_drawn(self, text, **options):
        wait_for(lambda: text in self.drawn(), lambda: f"{text!r} in {self.drawn()!r}", **options)

    def open_name_field(self):
        self.browser.choose("Settings")
        self.browser.choose("Name")
        return self.wait_script("document.activeElement.value")

    def play_a_friend(self):
        """Plays a match on a server that was started with --points 1, and gives the records."""
        self.browser.join(self.friends_link("--name", "Quentin"))
        self.browser.trace.wait_phase("over", timeout=60)
        return wait_for(lambda: "Quentin" in (self.browser.file(RECORDS) or "") and self.browser.file(RECORDS),
                        "the match in the records")

    def check_nothing_is_kept(self, stub):
        self.serve(stub, args=["--points", 1])
        records = self.play_a_friend()
        self.wait_drawn("This browser's storage")
        self.browser.choose("Leave")
        self.browser.choose("Replays")
        self.wait_drawn("Quentin")
        self.assertEqual(self.browser.file(RECORDS), records)
        self.assertNotRegex(self.browser.script("return window.everDrawn.join(' ')"), "/home|web_user|No space")
