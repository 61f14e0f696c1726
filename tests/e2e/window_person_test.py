"""Who a player is, through real windows: records by the person, and moving to another computer."""

import json
import shutil

from harness import ROOT, Bot, Case, Server, both_seated, folder, main, run, wait_for
from windows import Window

DATA = ".local/share/pong"
MOVE = "Pong - Move to another device"


def records(home):
    return json.loads(run("pong", "--print-records", env={"HOME": home}).out[-1])


def secret(home):
    return (home / DATA / "player").read_text().split()[-1]


class Person(Case):
    def test_a_friend_who_changes_their_name_keeps_one_record(self):
        server = self.start(Server("--points", 1))
        mine, theirs = folder(), folder()
        for matches, name in enumerate(("Ann", "Annie"), 1):
            with Window(server.address, "--create", home=mine) as me, \
                    Window(me.invite(), "--name", name, home=theirs) as friend:
                for home in (mine, theirs):
                    wait_for(lambda home=home, count=matches: records(home)["matches"] == count, "the result")
                me.stop()
                friend.stop()
        (ann,), (myself,) = records(mine)["friends"], records(theirs)["friends"]
        self.assertEqual((ann["name"], ann["wins"] + ann["losses"]), ("Annie", 2))
        self.assertEqual((ann["wins"], ann["losses"]), (myself["losses"], myself["wins"]))

    def test_a_player_moves_by_their_link_and_whoever_they_replaced_comes_back(self):
        old = folder()
        (old / DATA).mkdir(parents=True)
        shutil.copy(ROOT / "tests/fixtures/version-1.records", old / DATA / "records.txt")
        first = self.start(Window("--name", "Zoë", home=old))
        first.choose("Settings")
        first.wait_title("Pong - Settings")
        first.keys("Tab", "Return")
        first.wait_title(MOVE)
        first.keys("Return")
        first.wait_title("Pong - Your link is a secret")
        first.keys("Tab", "Return")
        first.wait_title("Pong - Your link")
        link = wait_for(lambda: first.keys("Return") or first.clipboard(), "the link on the clipboard")

        second = self.start(Window(link))
        second.wait_title("Pong - Play as Zoë here?")
        new, replaced = second.home, secret(second.home)
        self.assertNotEqual(replaced, secret(old))
        second.keys("Tab", "Return")
        second.wait_title(MOVE)
        self.assertEqual(secret(new), secret(old))
        self.assertEqual([records(new)[key] for key in ("rating", "rivals_beaten")], [1312, 2])
        self.assertIn("name = Zoë", second.saved())

        second.keys("Tab", "Tab", "Return")
        wait_for(lambda: secret(new) == replaced and "Zoë" not in second.saved(), "the first player")
        self.assertEqual(records(new)["rivals_beaten"], 0)

    def test_a_mistyped_code_can_be_corrected_without_the_password_being_asked_again(self):
        sesame = {"PONG_PASSWORD": "sesame"}
        server = self.start(Server(env=sesame))
        code = self.start(Bot(server.address, "--create", env=sesame)).invite().split("/")[-1][:6]
        wrong = code[:5] + ("A" if code[5] != "A" else "B")
        window = self.start(Window(f"pong://{server.address}/{wrong}", "--keep-open"))
        window.wait_title("Pong - Password")
        window.enter("sesame")
        window.wait_title("Pong - Room code")
        window.keys("End", "BackSpace")
        window.enter(code[5])
        window.trace.wait(lambda row: row.own != "none", "a seat")

    def test_a_bot_is_a_new_person_unless_its_folder_keeps_the_secret(self):
        server = self.start(Server())
        kept, copy = folder(), folder()
        owner = self.start(Bot(server.address, "--create", "--seat-folder", kept))
        self.start(Bot(owner.invite())).trace.wait(both_seated, "a stranger in the other seat")
        shutil.copy(kept / "player", copy)
        self.start(Bot(owner.invite(), "--seat-folder", copy)).trace.wait(both_seated, "the owner's seat")
        self.assertEqual(owner.wait(), 1)
        self.assertIn("now playing in another", owner.err[0])


if __name__ == "__main__":
    main()
