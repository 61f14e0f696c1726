"""pong-bot --brain, with real programs."""

import json
import re
import signal
import sys
import textwrap
from pathlib import Path

from harness import ROOT, Bot, Case, Process, Server, folder, main, run, wait_for

EXAMPLE = ROOT / "client/bot/brain.py"
EASY = ("--fast", "--computer", "--level", "easy")


def command(path):
    return f'"{sys.executable}" "{path}"'


def brain(source):
    path = folder() / "my brain's.py"
    path.write_text("import json, os, sys, time\n" + textwrap.dedent(source))
    return command(path)


def summary(*args, **options):
    process = run("pong-bot", *args, timeout=150, **options)
    assert process.wait() == 0, process
    return json.loads(process.out[-1])


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def recording(log, answer="360", before=""):
    return brain(f"""
        log = open({str(log)!r}, "w", buffering=1)
        for line in sys.stdin:
            log.write(line)
            {before}
            print({answer}, flush=True)
        """)


def frames(log):
    text = log.read_text() if log.exists() else ""
    return [json.loads(line) for line in text.split("\n")[:-1]]


class Fast(Case):
    def test_the_example_beats_easy_and_the_seed_decides_the_result(self):
        first, again, other = (summary("--brain", command(EXAMPLE), *EASY, "--matches", 3, "--seed", seed)
                               for seed in (0, 0, 1))
        self.assertEqual((first["matches"], first["overruled"], first["missed_frames"]), (3, 0, 0))
        self.assertGreaterEqual(first["matches_won"] + other["matches_won"], 5)
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_following_the_manual_leads_from_the_example_to_beating_hard(self):
        manual = (ROOT / "docs/organising.md").read_text()
        function, last_line = re.findall(r"(?s)   ```python\n(.*?)   ```", manual)
        improved = textwrap.dedent(function).splitlines()[:-1] + [last_line[3:]]
        path = folder() / "brain.py"
        path.write_text(re.sub(r"(?s)def target.*?\n\n", "\n".join(improved) + "\n", EXAMPLE.read_text()))
        before, after = (summary("--brain", command(each), "--fast", "--computer", "--level", "hard",
                                 "--matches", 3) for each in (EXAMPLE, path))
        self.assertEqual(after["matches_won"], 3)
        self.assertLess(after["points_lost"], before["points_lost"] / 3)

    def test_each_frame_is_one_whole_line_and_the_paddle_goes_where_the_answer_says(self):
        log = folder() / "log"
        totals = summary("--brain", recording(log, r'" 2e2 \r"'), "--fast", "--rival", 4, "--points", 3,
                         "--paddles", "small,large")
        seen = frames(log)
        self.assertEqual(len(seen), totals["frames"])
        self.assertAlmostEqual(seen[240]["ms"], 4000, places=2)
        self.assertTrue(all(len(frame) == 11 and None not in frame.values() for frame in seen))
        last = seen[-1]
        self.assertEqual((last["phase"], last["own_y"], last["own_height"], last["other_height"]),
                         ("over", 200, 76, 132))
        self.assertEqual((last["own_score"], last["other_score"]),
                         (totals["points_won"], totals["points_lost"]))

    def test_each_match_is_kept_as_a_replay(self):
        replays = folder() / "new/replays"
        summary("--fast", "--rival", 1, "--points", 2, "--matches", 3, "--save-replays", replays)
        self.assertEqual(len(list(replays.glob("*.pongreplay"))), 3)
        self.assert_fails(run("pong-bot", *EASY, "--save-replays", EXAMPLE / "replays"), 1, "Cannot make")


class Faulty(Case):
    def fails(self, source, pattern):
        process = run("pong-bot", "--brain", brain(source), *EASY)
        self.assertEqual(process.wait(), 1)
        self.assertRegex(process.err[-1], pattern)
        return process

    def test_a_crash_is_reported_after_its_own_words(self):
        process = self.fails("input(); 1 / 0", r'ended with status 1.*\{"ms":0.000')
        self.assertIn("ZeroDivisionError", process.err[-2])

    def test_nonsense_is_quoted(self):
        for printed, quoted in (("up", "up"), ("nan", "nan"), ("1 2", "1 2"), ("360,5", "360,5"),
                                ("", ""), (r"1\0\033[2J", r"1\?\?\[2J")):
            self.fails(f"input(); print('{printed}')", f'printed "{quoted}", which is not one number')

    def test_a_flood_is_quoted(self):
        self.fails("while True: os.write(1, b'360\\n361\\n')", 'nothing asked for: "36')
        self.fails("input()\nwhile True: os.write(1, b'7' * 4096)", 'does not end: "777')

    def test_an_answer_that_is_never_flushed_is_explained(self):
        self.fails("out = open(1, 'w')\nfor line in sys.stdin: out.write('360\\n')",
                   r'not answered for 10 s.*flush.*\{"ms":0.000')

    def test_bad_arguments_are_explained(self):
        self.assert_fails(run("pong-bot", "--brain", "no-such-brain; ls", *EASY), 1,
                          'Cannot start the brain "no-such-brain;"')
        for args, pattern in ((("--brain", "a 'b", *EASY), "not closed"), (("--brain", " ", *EASY), "Name a"),
                              (("--fast", "localhost"), "--fast needs"), (("--rival", 2, *EASY), "--level"),
                              (("--rival", 9), "1 to 8")):
            self.assert_fails(run("pong-bot", *args), 2, pattern)

    def test_a_brain_that_hangs_ends_with_pong_bot(self):
        for number in (signal.SIGTERM, signal.SIGKILL):
            note = folder() / "pid"
            bot = self.start(Process("pong-bot", *EASY, "--brain", brain(f"""
                open({str(note)!r}, "w").write(str(os.getpid()))
                time.sleep(60)""")))
            pid = wait_for(lambda: note.exists() and note.read_text(), "the brain to start")
            bot.signal(number)
            wait_for(lambda: not is_alive(pid), "the brain to end")


class Online(Case):
    def test_two_brains_each_play_from_the_left_and_a_slow_one_only_misses_frames(self):
        secret = {"PONG_PASSWORD": "open sesame"}
        server = self.start(Server("--points", 1, env=secret))
        logs = folder() / "quick", folder() / "slow"
        check = "assert 'sesame' not in str(os.environ)"
        quick = self.start(Bot(server.address, "--create", "--matches", 1, "--brain",
                               recording(logs[0], 0, check), env=secret))
        slow = self.start(Bot(quick.invite(), "--matches", 1, "--brain",
                              recording(logs[1], 720, "time.sleep(0.1)"), env=secret))
        totals = [bot.result() for bot in (quick, slow)]
        self.assertEqual([(each["matches"], each["stand_ins"]) for each in totals], [(1, 0)] * 2)
        self.assertGreater(totals[1]["missed_frames"], totals[1]["frames"] / 2)
        for log, y, each in zip(logs, (50, 670), totals):
            last = [frame for frame in frames(log) if frame["phase"] == "rally"][-1]
            self.assertEqual((last["own_y"], last["other_y"]), (y, 720 - y))
            self.assertEqual(last["ball_x"] < 640, each["matches_lost"] == 1)


if __name__ == "__main__":
    main()
