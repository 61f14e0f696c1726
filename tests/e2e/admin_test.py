"""pong-server --admin, and SIGHUP."""

import signal
import subprocess

from harness import Bot, Case, Process, folder, main, run, wait_for
from restartable import RestartableServer


class Admin(Case):
    def join(self, server: RestartableServer, name: str, *args: object) -> tuple[Bot, int]:
        bot = self.start(Bot(server.address, "--name", name, *args))
        return bot, server.player(name)["id"]

    def assert_sent_away(self, bot: Bot, why: str) -> None:
        self.assertEqual(bot.wait(), 1)
        self.assertRegex(bot.err[0], why)

    def test_players_and_rooms_are_listed_and_names_stay_text(self) -> None:
        server = self.start(RestartableServer(state=folder() / ("long" * 40)))
        name = 'Zoë "}],\\'
        self.join(server, name)
        self.join(server, "Bo")
        wait_for(lambda: [match[:2] for match in server.matches().values()] == [(name, "Bo")],
                 "one room with both")
        (room,) = server.ask("rooms")
        self.assertEqual([(x["address"], x["room"]) for x in server.ask("players")],
                         [("127.0.0.1", room["id"])] * 2)
        sockets = subprocess.run(["ss", "-Hltunp"], capture_output=True, text=True, check=True)
        self.assertEqual({line.split()[4] for line in sockets.stdout.splitlines()
                          if f"pid={server.pid}," in line}, {server.address})

    def test_a_kicked_player_is_told_and_stays_out(self) -> None:
        server = self.start(RestartableServer())
        ada, number = self.join(server, "Ada")
        self.join(server, "Bo")
        self.assertEqual(server.admin("kick", number).out, ["Removed Ada."])
        self.assert_sent_away(ada, "operator has removed you")
        server.kill()
        again = self.start(server.again())
        self.assertEqual([player["name"] for player in again.ask("players")], ["Bo"])

    def test_a_ban_holds_on_both_transports_and_across_a_restart(self) -> None:
        server = self.start(RestartableServer())
        ada, number = self.join(server, "Ada")
        self.assertRegex(server.admin(f"ban {number}").out[0], "127.0.0.1 for 30 days")
        self.assert_sent_away(ada, "banned")
        for _ in range(2):
            self.assertEqual(server.ask("bans"),
                             [{"range": "127.0.0.1", "name": "Ada", "days_left": 30}])
            for transport in ([], ["--websocket"]):
                self.assert_fails(run("pong-bot", server.address, *transport), 1, "banned")
            server.kill()
            server = self.start(server.again())
        self.assertEqual(server.admin("unban", "127.0.0.1/32").status, 0)
        self.join(server, "Ada")

    def test_a_shared_address_is_banned_only_by_name(self) -> None:
        server = self.start(RestartableServer())
        ada, number = self.join(server, "Ada")
        crowd = self.start(Process("pong-bot", server.address, "--computer", "--players", 20))
        wait_for(lambda: len(server.ask("players")) == 21, "the crowd")
        self.assert_fails(server.admin("ban", number), 1, "shared by 20 other.*ban 127.0.0.1")
        self.assertEqual(server.ask("bans"), [])
        self.assertRegex(server.admin("ban", "127.9.9.9/8").out[0], "127.0.0.0/8 .* 21 players")
        self.assert_sent_away(ada, "banned")
        crowd.wait()
        self.assert_fails(server.admin("unban", "127.0.0.1"), 1, "127.0.0.0/8 still applies")

    def test_a_trusted_proxy_is_not_banned_by_accident(self) -> None:
        server = self.start(RestartableServer("--trusted-proxy", "127.0.0.0/8"))
        self.assert_fails(server.admin("ban", self.join(server, "Ada")[1]), 1, "trusted proxy")

    def test_a_wrong_command_names_its_cause(self) -> None:
        server = self.start(RestartableServer())
        for words, status, cause in [
                (["dance"], 2, "Give players, rooms"), (["kick"], 2, "kick ID"),
                (["players", "all"], 2, "Give players"), (["kick", 9], 1, "No player"),
                (["kick", "Ada"], 1, "No player"), (["ban", 2 ** 32 + 1], 1, "No player"),
                (["ban", "10.0.0.0/33"], 2, "not an address"), (["unban", "::1"], 1, "no ban"),
                (["say", "x" * 121], 2, "120 characters"), (["say", "\u200b"], 2, "1 to 120")]:
            self.assert_fails(server.admin(*words), status, cause)
        self.assertEqual(server.admin("say", "Back in", "5\nminutes").status, 0)
        server.stop()
        self.assertEqual([x["argument"] for x in server.events("admin")], ["Back in 5 minutes"])
        self.assert_fails(server.admin("players"), 1, "No server is running")

    def test_sighup_reloads_the_password_and_drops_nobody(self) -> None:
        file = folder() / "password"
        file.write_text("old")
        server = self.start(RestartableServer("--password-file", file))
        ada, _ = self.join(server, "Ada", "--computer", "--password", "old")
        file.write_text("")
        server.signal(signal.SIGHUP)
        server.wait_line("old password stays.*empty")
        self.assert_fails(run("pong-bot", server.address), 1, "password")
        file.write_text("new\n")
        server.signal(signal.SIGHUP)
        server.wait_line("reloaded.*has changed")
        self.assert_fails(run("pong-bot", server.address, "--password", "old"), 1, "password")
        self.join(server, "Bo", "--password", "new")
        self.assertTrue(ada.running() and server.player("Ada")["connected"])

    def test_sighup_without_a_password_file_changes_nothing(self) -> None:
        server = self.start(RestartableServer())
        server.signal(signal.SIGHUP)
        server.wait_line("SIGHUP .* Nothing has changed")
        self.assertEqual(server.stop(), 0)


if __name__ == "__main__":
    main()
