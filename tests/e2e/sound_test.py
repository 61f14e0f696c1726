"""Sound against a real PulseAudio that hangs, dies and comes back, and with no sound card at all."""

import signal

from harness import Case, Process, folder, main, now_ms, run, wait_for
from windows import Window


class Sound(Case):
    def setUp(self):
        self.socket = folder() / "socket"
        self.env = {"PULSE_SERVER": f"unix:{self.socket}", "SDL_AUDIODRIVER": "pulseaudio",
                    "SDL_RENDER_DRIVER": "software"}

    def start_pulse(self):
        self.socket.unlink(missing_ok=True)
        pulse = self.start(Process(
            "pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm",
            "--load=module-null-sink norewinds=1",
            f"--load=module-native-protocol-unix auth-anonymous=1 socket={self.socket}"))
        wait_for(lambda: run("pactl", "info", env=self.env).status == 0, lambda: f"an answer from {pulse}")
        return pulse

    def assert_heard(self):
        recording = folder() / "raw"
        with Process("parec", "--device=null.monitor", "--raw", "--latency-msec=50", recording, env=self.env):
            wait_for(lambda: recording.exists() and any(recording.read_bytes()), "a sound", timeout=60)

    def assert_plays_on(self, game):
        since = now_ms()
        wait_for(lambda: len(game.trace.rows(since)) > 60, lambda: f"more frames from {game}")

    def test_play_starts_and_ends_while_the_sound_server_hangs(self):
        self.start_pulse().signal(signal.SIGSTOP)
        game = self.start(Window("--computer", env=self.env))
        game.trace.wait_phase("rally", timeout=20)
        game.signal(signal.SIGTERM)
        self.assertEqual((game.wait(timeout=10), game.err), (0, []))

    def test_sound_comes_back_after_its_server_was_missing_hung_or_killed(self):
        game = self.start(Window("--computer", env=self.env))
        game.trace.wait_phase("countdown")
        pulse = self.start_pulse()
        self.assert_heard()
        pulse.signal(signal.SIGSTOP)
        self.assert_plays_on(game)
        pulse.signal(signal.SIGCONT)
        self.assert_heard()
        pulse.kill()
        self.assert_plays_on(game)
        pulse = self.start_pulse()
        self.assert_heard()
        pulse.signal(signal.SIGSTOP)
        self.assertEqual((game.stop(), game.err), (0, []))

    def test_with_no_sound_card_the_terminal_stays_quiet(self):
        config = folder() / "alsa.conf"
        config.write_text("pcm.default { type hw card NoSuchCard }\n")
        game = self.start(Window("--computer", env={**self.env, "SDL_AUDIODRIVER": "alsa",
                                                    "ALSA_CONFIG_PATH": config}))
        game.trace.wait_phase("rally")
        self.assertEqual((game.stop(), game.err), (0, []))


if __name__ == "__main__":
    main()
