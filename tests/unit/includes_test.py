"""Checks which folder may include which, and what the layers below the outer loops may not touch."""

import graphlib
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

AGREED = ("shared/base", "shared/game", "shared/protocol")
SYSTEM = (*AGREED, "shared/os")
BELOW_SCREENS = (*SYSTEM, "client/language", "client/session", "client/storage")
WINDOW = (*BELOW_SCREENS, "client/wording",
          "shared/net", "shared/cli", "client/online", "client/visit",
          "client/platform")
SCREENS = ("client/screens/menus", "client/screens/match", "client/screens/replays")

# What each folder may include besides itself: whole folders, or single headers.
MAY_INCLUDE = {
    "shared/base": (),
    "shared/game": ("shared/base",),
    "shared/protocol": ("shared/base", "shared/game"),
    "shared/os": ("shared/base",),
    "shared/net": ("shared/base", "shared/protocol", "shared/os"),
    "shared/net/enet": ("shared/base", "shared/protocol", "shared/os", "shared/net"),
    "shared/web": ("shared/base", "shared/protocol", "shared/net"),
    "shared/cli": SYSTEM,
    "server/ai": AGREED,
    "server/match": (*AGREED, "server/ai"),
    "server/lobby": (*AGREED, "server/match", "server/ai", "shared/net/player_key.h"),
    "server/web": (*SYSTEM, "shared/net", "shared/web"),
    "server": (*SYSTEM, "shared/net", "shared/web/tcp.h", "server/web/web_server.h",
               "shared/net/enet/udp_server.h", "server/lobby/lobby.h"),
    "server/store": (*SYSTEM, "server/lobby/saved.h", "server/waiter.h"),
    "server/daemon": ("server/store/store.h", "server/lobby/moderation.h",
                      *SYSTEM, "shared/net", "shared/net/enet/query_client.h",
                      "shared/cli", "server", "server/web/http.h", "server/lobby/lobby.h"),
    "client/language": AGREED,
    "client/session": (*AGREED, "server/ai"),
    "client/wording": (*BELOW_SCREENS, "client/online"),
    "client/storage": (*SYSTEM, "shared/net/player_key.h", "client/session/render_state.h"),
    "client/online": (*BELOW_SCREENS, "client/wording",  # to print an invite
                      "shared/net", "shared/web/tcp.h",
                      "shared/web/http_client.h", "shared/web/websocket_client.h", "shared/cli/cli.h",
                      "shared/net/enet/udp_client.h",
                      "shared/net/enet/query_client.h", "server/core.h", "server/server.h",
                      "server/lobby/saved.h", "server/store/store.h"),
    "client/visit": (*BELOW_SCREENS, "shared/net", "client/online"),
    "client/bot": (*BELOW_SCREENS, "client/wording", "shared/net", "shared/cli", "client/online"),
    "client/platform": BELOW_SCREENS,
    "client/screens/ui": (*AGREED, "client/language", "client/platform"),
    "client/screens/court": (*BELOW_SCREENS, "client/wording",
                             "client/platform", "client/screens/ui"),
    "client/screens": (*WINDOW, "client/screens/ui"),
    **dict.fromkeys(SCREENS, (*WINDOW, "client/screens/ui", "client/screens/court",
                              "client/screens/app.h", "client/screens/screens.h")),
    "client": (*WINDOW, "client/screens"),
    "client/web": (*WINDOW, "client/screens"),
}

# The only folders that may include each library.
LIBRARY_HOMES = {
    r"enet/": ("shared/net/enet",),
    r"wslay/|sha1": ("shared/web",),
    r"sodium": ("shared/net", "shared/web", "shared/net/enet"),
    r"SDL": ("client/web",
             "client/platform", "client", "client/screens", "client/screens/ui",
             "client/screens/court", *SCREENS),
    r"miniupnpc/": ("client/online",),
    r"ini\.h": ("client/storage",),
    r"cjson/": ("server/daemon",),
    r"sqlite3": ("server/store",),
    r"event2/": ("shared/web", "server", "server/web", "server/daemon"),
}

# These take the time and messages from their caller, which lets whole matches run in virtual time.
PURE = (*AGREED, "server/ai", "server/match", "server/lobby", "client/session")
OUTSIDE_WORLD = r"time\.h|unistd\.h|pthread\.h|signal\.h|sys/|arpa/|netinet/|windows\.h"

# The rules must give the same result on every machine.
NOT_IN_THE_RULES = {
    "floating point": r"\b(float|double)\b|\d\.\d|\b\d+[eE][-+]?\d|<math\.h>",
    "allocation": r"\b(malloc|calloc|realloc|aligned_alloc|alloca|strdup|free)\s*\(",
    "a clock or chance": r"\b(time|clock|rand|random)\s*\(",
    "input or output": r"<stdio\.h>",
    "a mutable global": r"(?m)^\s*static (?!const|inline)[^(\n]*[=;]",
}

# In these folders no source files may call each other in a circle.
WITHOUT_CYCLES = ("server/lobby", "server/match", "client/session", "client/screens",)


def call_cycle(sources):
    """The names of C files that use each other's functions in a circle, or an empty list."""
    code = {name: re.sub(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"', "", source, flags=re.S)
            for name, source in sources.items()}
    homes = {function: name for name, text in code.items()
             for function in re.findall(r"^(?!static)\w[\w *]*?(\w+)\([^;{]*\{", text, re.M)}
    uses = {name: {homes[word] for word in re.findall(r"(?<![\w.])(?<!->)\w+", text)
                   if word in homes} - {name} for name, text in code.items()}
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def faults(path, source):
    """Each rule that a C file at this path breaks."""
    folder = path.rpartition("/")[0]
    if folder not in MAY_INCLUDE:
        return [f"{path} is in a folder that this test does not know"]
    code = re.sub(r'/\*.*?\*/|//[^\n]*|("(?:\\.|[^"\\\n])*")', r"\1", source, flags=re.S)
    allowed = (folder, *MAY_INCLUDE[folder])
    found = []
    for mark, header in re.findall(r'^\s*#\s*include\s*(["<])([^">]+)', code, re.M):
        if mark == '"' or re.match(r"(client|server|shared|tests)/", header):
            good = header in allowed or header.rpartition("/")[0] in allowed
        else:
            good = not (folder in PURE and re.match(OUTSIDE_WORLD, header)) and all(
                folder in homes for name, homes in LIBRARY_HOMES.items() if re.match(name, header)
            )
        if not good:
            found.append(f"{path} may not include {header}")
    if folder == "shared/game":
        found += [f"{path} has {what}" for what, sign in NOT_IN_THE_RULES.items()
                  if re.search(sign, code)]
    return found


class IncludesTest(unittest.TestCase):
    def test_every_file_keeps_to_its_layer(self):
        files = [file for top in ("client", "server", "shared")
                 for file in sorted((ROOT / top).rglob("*.[ch]"))]
        self.assertIn(ROOT / "shared/game/flight.c", files)
        found = [fault for file in files
                 for fault in faults(file.relative_to(ROOT).as_posix(), file.read_text("utf-8"))]
        self.assertFalse(found, "\n" + "\n".join(found))

    def test_each_kind_of_breach_is_noticed(self):
        for path, source in [
            ("shared/protocol/a.c", '#include "server/server.h"'),
            ("server/a.c", '#include "client/session/session.h"'),
            ("server/ai/a.c", '#include "server/match/match.h"'),
            ("server/ai/a.c", '#include "../match/match.h"'),
            ("server/ai/a.c", "#include <server/match/match.h>"),
            ("server/lobby/a.c", '#include "shared/net/link.h"'),
            ("server/lobby/a.c", "#include <time.h>"),
            ("client/online/a.c", '#include "server/lobby/lobby.h"'),
            ("client/online/a.c", "#include <enet/enet.h>"),
            ("server/a.c", "#  include <sodium.h>"),
            ("client/session/a.c", "#include <SDL.h>"),
            ("client/storage/a.c", "#include <SDL2/SDL.h>"),
            ("shared/game/a.c", "int half = size * 0.5;"),
            ("shared/game/a.c", "double speed;"),
            ("shared/game/a.c", "void *memory = malloc(1);"),
            ("shared/game/a.c", "int now = time(NULL);"),
            ("shared/game/a.c", "static int count = 0;"),
            ("shared/new/a.c", ""),
        ]:
            with self.subTest(path=path, source=source):
                self.assertEqual(len(faults(path, source)), 1)

    def test_no_files_call_each_other_in_a_circle(self):
        for folder in WITHOUT_CYCLES:
            sources = {file: file.read_text("utf-8") for file in (ROOT / folder).rglob("*.c")}
            self.assertTrue(sources, folder)
            self.assertEqual(call_cycle(sources), [], folder)

    def test_a_circle_of_calls_is_noticed(self):
        sources = {"a.c": "void a(void) {\n    b(1);\n}", "b.c": "Room *b(int n) {\n    run(c);\n}",
                   "c.c": "int c(void) {\n    return 0; /* a() */\n}"}
        self.assertEqual(call_cycle(sources), [])
        sources["c.c"] = "int c(void) {\n    a();\n}"
        self.assertEqual(set(call_cycle(sources)), set(sources))

    def test_comments_break_no_rule(self):
        self.assertEqual(faults("shared/game/a.c", "/* 1.3 s,\n * or double */ int a;"), [])


if __name__ == "__main__":
    unittest.main()
