"""What a one-port hosting platform needs: PORT, /healthz, an address header and PONG_SECRET."""

import re
import signal

from harness import (ROOT, Bot, Case, Process, Server, folder, isolate, main, run, spare_port,
                     two_players, wait_for)
from web import get

SECRET = "0lCq7Hn1bTf3xWm9dKs5Zr2v"


class Port(Case):
    def port_taken(self, *args: object, **env: object) -> int:
        with Process("pong-server", *args, env=env) as server:
            return int(server.wait_line(r"TCP port (\d+)")[1])

    def test_port_counts_only_when_it_can_move_no_state(self) -> None:
        port, own = spare_port(), spare_port()
        for env in ({"PONG_STATE_DIR": "none"}, {"PONG_STATE_DIR": folder()},
                    {"STATE_DIRECTORY": folder()}):
            self.assertEqual(self.port_taken(PORT=port, **env), port)
            self.assertEqual(self.port_taken(PORT=port, PONG_UDP_PORT=own, **env), own)
            self.assertEqual(self.port_taken("--port", own, PORT="nonsense", **env), own)
        self.assert_fails(run("pong-server", "--state-dir", "none", env={"PORT": "http"}), 2, "PORT")
        unit = dict(re.findall(r"(?m)^Environment=(\w+)=(.*)",
                               (ROOT / "assets/packaging/pong-server.service").read_text()))
        for env in ({"PORT": port}, {"PORT": "http"}, {"PORT": port, "STATE_DIRECTORY": folder(), **unit}):
            self.assertEqual(self.port_taken(**env), 7664)

    def test_the_log_status_admin_and_healthz_all_follow_it(self) -> None:
        env = {"PORT": spare_port(), "PONG_STATE_DIR": folder(), "PONG_DRAIN": 60}
        server = self.start(Process("pong-server", env=env))
        server.wait_line(f"port {env['PORT']}, which PORT names")
        self.assertEqual(run("pong-server", "--status", env=env).status, 0)
        self.assertEqual(run("pong-server", "--admin", "bans", env=env).out, ["[]"])
        address = ("127.0.0.1", env["PORT"])
        self.assertEqual((get(address, "/healthz").status, get(address, "/healthz").body), (200, b"ok\n"))
        self.start(Bot("%s:%d" % address, "--computer")).trace.wait_phase("rally")
        server.signal(signal.SIGTERM)
        wait_for(lambda: get(address, "/healthz").status == 503, "the drain to show")


class Secret(Case):
    def serve(self, secret: str, **options: object) -> Server:
        return self.start(Server("--state-dir", "none", "--drain", 0, **options,
                                 env={"PONG_SECRET": secret}))

    def test_a_link_outlasts_a_restart_with_the_same_secret_and_no_other(self) -> None:
        server = self.serve(SECRET)
        with Bot(server.address, "--create") as bot:
            invite = bot.invite()
        server.kill()
        again = self.serve(SECRET + "\r\n", port=server.port)
        made_up = re.sub(r"-\w{16}#", f"-{'2' * 16}#", invite)
        self.assert_fails(run("pong-bot", made_up), 1, "no such")
        for bot in [self.start(Bot(invite)), self.start(Bot(invite))]:
            bot.trace.wait(two_players, "a rally")
        again.kill()
        self.assertNotIn(SECRET, str(server) + str(again))
        self.serve(SECRET.lower(), port=server.port)
        self.assertEqual(run("pong-bot", invite.partition("#")[0]).status, 1)

    def test_a_short_secret_is_refused_and_one_beside_a_folder_is_pointed_out(self) -> None:
        refused = run("pong-server", "--state-dir", "none", env={"PONG_SECRET": SECRET[1:]})
        self.assert_fails(refused, 2, "too short")
        self.assertNotIn(SECRET[1:], str(refused))
        self.start(Server(env={"PONG_SECRET": SECRET})).wait_line("PONG_SECRET is ignored")


if __name__ == "__main__":
    isolate()  # a server that is given only a port listens on every address
    main()
