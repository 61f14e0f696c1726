"""Web links in the real window: the one that hosting copies, and an https one."""

from browsers import PHONE, Chromium, enter_network
from harness import Case, Process, folder, main, two_players, wait_for
from windows import Window

HTTPS_LINK = "https://pong.example.org/Games/#AB01XZ-FEDCBA9876543210-0123456789ABCDEF"


class Links(Case):
    def test_hosting_prints_both_spellings_and_a_phone_joins_by_the_copied_one(self):
        host = self.start(Window("--host"))
        link = host.wait_line(r"^http://\S+:7664/#\S+$")[0]
        self.assertEqual(host.out, [host.invite(), link])
        wait_for(lambda: host.clipboard() == link, "the web link to be copied")
        with Chromium(PHONE) as phone:
            phone.join(link)
            phone.wait_trace(two_players, "a rally with the host")
            host.wait_trace(two_players, "a rally with the phone")
            self.assertEqual(phone.errors(), [])

    def test_an_https_link_is_handed_to_the_browser(self):
        tools = folder()
        (tools / "xdg-open").write_text(f'#!/bin/sh\necho "$1" >{tools}/opened\n')
        (tools / "xdg-open").chmod(0o755)
        with Process("pong", f"Join me: {HTTPS_LINK}.", env={"PATH": tools}) as game:
            self.assertEqual(game.wait(), 0, str(game))
        wait_for(lambda: (tools / "opened").exists() and (tools / "opened").read_text(), "a browser")
        self.assertEqual((tools / "opened").read_text(), HTTPS_LINK + "\n")
        self.assertIn(HTTPS_LINK, game.out[0])


if __name__ == "__main__":
    enter_network()
    main()
