"""Each file of `./run release` plays a match, far from the checkout. Needs root.

The Linux programs run in fresh minimal Debian roots, the image in its own files, the Windows programs
under Wine, and the page from a folder of a plain web server. PONG_SUITE names another release of Debian
for the portable archive, such as trixie. PONG_RELEASE names a folder of files that are built already."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import unittest
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from browsers import Chromium, enter_network
from harness import ROOT, Case, Process, Trace, Xvfb, folder, run, score, spare_port, two_players, wait_for
from roots import call, make_root
from static_site import static_site
from web import get
from windows import PLAIN

RELEASE = Path(os.environ.get("PONG_RELEASE", ROOT / "build/release"))
POINTS = 3
LONG = 300


def download(pattern):
    path, = RELEASE.glob(pattern)
    return path


class Downloads(Case):
    def assert_match_ends(self, *traces):
        """Two players' screens show a rally between them, and then the same result."""
        rally = traces[0].wait(two_players, "a rally between two", timeout=LONG)
        ends = [score(traces[0].wait_phase("over", after_ms=rally.ms, timeout=LONG)),
                score(traces[1].wait_phase("over", timeout=LONG))]
        self.assertEqual(ends[0], ends[1])
        self.assertGreaterEqual(max(ends[0]), POINTS)

    def assert_serves_the_page(self, server, port):
        server.wait_line(str(port), LONG)
        self.assertIn(b".wasm", get(("127.0.0.1", port)).body)

    def assert_plays(self, start, traces):
        """start(PROGRAM, ARGS...) runs a download's program. `traces` is where their /tmp really is."""
        port = spare_port()
        server = start("pong-server", "--port", port, "--points", POINTS, "--state-dir", "none")
        self.assert_serves_the_page(server, port)
        address = f"127.0.0.1:{port}"
        bot = start("pong-bot", address, "--create", "--skill", "ace", "--trace", "bot.csv")
        game = start("pong", bot.wait_line(r"pong://\S+", LONG)[0], "--trace", "game.csv")
        self.assert_match_ends(Trace(traces / "game.csv"), Trace(traces / "bot.csv"))
        self.assertTrue(game.running(), str(game))

    def assert_plays_in_root(self, root, programs):
        env = {**self.start(Xvfb()).env, **PLAIN, "HOME": "/root"}
        self.assert_plays(lambda name, *args: self.start(Process(
            "unshare", f"--root={root}", "--wd=/tmp", "--pid", "--kill-child", "--mount-proc",
            f"{programs}/{name}", *args, env=env)), root / "tmp")

    def test_the_checksums_cover_every_file(self):
        checked = run("sha256sum", "--check", "--strict", "SHA256SUMS", cwd=RELEASE)
        self.assertEqual(checked.status, 0, str(checked))
        self.assertEqual(len(checked.out), len(list(RELEASE.iterdir())) - 1)
        self.assertEqual(len(checked.out), 6)

    def test_the_debian_packages(self):
        self.assert_plays_in_root(ROOTS / "packages", "/usr/bin")

    def test_the_portable_archive_with_nothing_installed(self):
        place = ROOTS / "bare/opt/my games"
        with tarfile.open(download("*-linux-*.tar.gz")) as archive:
            archive.extractall(place)
        self.assert_plays_in_root(ROOTS / "bare", f"/opt/my games/{next(place.iterdir()).name}")

    def test_the_windows_zip(self):
        unpacked, work = folder(), folder()
        with zipfile.ZipFile(download("*-windows.zip")) as archive:
            archive.extractall(unpacked)
        env = {**self.start(Xvfb()).env, **PLAIN, "WINEPREFIX": folder(), "WINEDEBUG": "-all",
               "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
        try:
            self.assert_plays(lambda name, *args: self.start(Process(
                "wine", next(unpacked.iterdir()) / f"{name}.exe", *args, env=env, cwd=work)), work)
        finally:
            run("wineserver", "--kill", env=env)  # only the programs of this prefix

    def unpack_image(self, architecture):
        """Its files and its configuration, as skopeo reads them."""
        parts, root = folder(), folder()
        call("skopeo", "--override-arch", architecture, "copy", f"oci-archive:{download('*.oci.tar')}",
             f"dir:{parts}")
        manifest = json.loads((parts / "manifest.json").read_text())
        for layer in manifest["layers"]:
            call("tar", "-xf", parts / layer["digest"].split(":")[1], "-C", root, "--no-same-owner")
        image = json.loads((parts / manifest["config"]["digest"].split(":")[1]).read_text())
        self.assertEqual((image["architecture"], image["config"]["User"]), (architecture, "65534:65534"))
        return root, image["config"]

    def assert_image_referees(self, architecture):
        root, config = self.unpack_image(architecture)
        port = spare_port()
        env = {**dict(entry.split("=", 1) for entry in config["Env"]), "PONG_UDP_PORT": port,
               "PONG_POINTS": POINTS}

        def inside(program, *args):
            if architecture == "amd64":
                return shutil.which("unshare"), f"--root={root}", program, *args
            return "qemu-aarch64", "-L", root, f"{root}{program}", *args
        if architecture == "arm64":  # QEMU takes only the libraries from the image
            env["STATE_DIRECTORY"] = f"{root}{env['STATE_DIRECTORY']}"
        self.assert_serves_the_page(self.start(Process(*inside(*config["Entrypoint"]), env=env)), port)
        self.assertEqual(run(*inside(*config["Healthcheck"]["Test"][1:]), env=env).status, 0)
        traces = Trace(), Trace()
        for trace, skill in zip(traces, ("ace", "novice")):
            self.start(Process(ROOTS / "packages/usr/bin/pong-bot", f"127.0.0.1:{port}", "--skill", skill,
                               "--trace", trace.path))
        self.assert_match_ends(*traces)
        self.assertTrue((root / "data/state.db").exists())

    def test_the_image_for_amd64(self):
        self.assert_image_referees("amd64")

    def test_the_image_for_arm64(self):
        self.assert_image_referees("arm64")

    def test_the_static_page(self):
        site = folder()
        with zipfile.ZipFile(download("*-page.zip")) as archive:
            archive.extractall(site / "my games")
        with static_site(site) as url, Chromium() as browser:
            browser.open(f"{url}my%20games/{next((site / 'my games').iterdir()).name}/")
            browser.choose("Play the computer")
            wait_for(lambda: browser.trace.rows(), "a match")
            self.assertGreater(max(score(browser.trace.wait_phase("over", timeout=LONG))), POINTS)
            self.assertEqual(browser.errors(), [])


def prepare(roots):
    """All that needs the network. The tests themselves run without one."""
    call(ROOT / "assets/packaging/need", "debootstrap", "skopeo", "qemu-user", "wine", "wine64")
    if "PONG_RELEASE" not in os.environ:
        call(ROOT / "run", "release")
    make_root(roots / "packages", "bookworm")
    if "PONG_SUITE" in os.environ:
        make_root(roots / "bare", os.environ["PONG_SUITE"])
    else:
        call("cp", "--archive", roots / "packages", roots / "bare")
    for package in RELEASE.glob("*.deb"):
        shutil.copy(package, roots / "packages/tmp")
    call("chroot", roots / "packages", "sh", "-ec",
         "apt-get update; DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends /tmp/*.deb")


if __name__ == "__main__":
    if "PONG_ROOTS" not in os.environ:
        os.environ["PONG_ROOTS"] = str(folder())
        prepare(Path(os.environ["PONG_ROOTS"]))
        sys.exit(subprocess.call([sys.executable, *sys.argv]))
    ROOTS = Path(os.environ["PONG_ROOTS"])
    enter_network()
    unittest.main()
