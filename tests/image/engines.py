"""Builds the server's image and runs its files: with Docker where that answers, and otherwise with
buildah and unshare, as root. A missing debian:bookworm-slim is then made with debootstrap."""

import json
import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import BUILD, ROOT, Process, folder, run

TAG = "pong-server-check"
BASE = "debian:bookworm-slim"


def sh(script):
    return subprocess.run(["sh", "-ec", script], cwd=ROOT, check=True, text=True,
                          stdout=subprocess.PIPE).stdout.strip()


def works(script):
    return subprocess.run(script, shell=True, capture_output=True).returncode == 0


def find_tool(name):
    """For a program that Debian 12 lacks, or has too old. conda-forge has it."""
    program = BUILD / name / "bin" / name
    if not program.exists() and shutil.which("micromamba"):
        sh(f"micromamba create -y -q -p '{BUILD / name}' -c conda-forge {name} >&2")
    return program if program.exists() else shutil.which(name)


def compose(dot_env="", *overrides):
    """The services that Compose makes of our files, beside a docker/.env with this in it."""
    program = "docker compose" if works("docker compose version") else find_tool("docker-compose")
    if not works(f"{program} ls --help"):
        raise unittest.SkipTest("there is no Compose of version 2")
    copy = shutil.copytree(ROOT / "docker", folder() / "docker")
    (copy / ".env").write_text(dot_env)
    files = " ".join(f"-f {copy / name}" for name in ("compose.yaml", *overrides))
    return json.loads(sh(f"{program} {files} config --format json"))["services"]


def image_variables(config):
    return dict(entry.split("=", 1) for entry in config["Env"] if not entry.startswith("PATH="))


def confined(root, config, command, data):
    """A command line that runs in the image's files as its user, as process 1, on a read-only root,
    with the folder `data` mounted as /data."""
    user, group = config["User"].split(":")
    mounts = ('mount --bind "$0" "$0"; mount --bind "$1" "$0/data"; shift;'
              'mount -o remount,bind,ro "$0"; exec "$@"')
    return ["unshare", "--mount", "sh", "-ec", mounts, str(root), str(data), "setpriv",
            "--no-new-privs", "unshare", "--pid", "--fork", f"--root={root}", f"--setuid={user}",
            f"--setgid={group}", *command]


def first_child(pid):
    return int(Path(f"/proc/{pid}/task/{pid}/children").read_text())


class Docker:
    def __init__(self):
        sh(f"docker build -f docker/Dockerfile -t {TAG} . >&2")
        image = json.loads(sh(f"docker image inspect {TAG}"))[0]
        self.config, self.size = image["Config"], image["Size"]

    def start(self, env, same_volume, data=None):
        """`data` is a folder of the host to mount in place of a volume."""
        if not same_volume:
            self.name = f"{TAG}-{os.getpid()}-{env['PONG_UDP_PORT']}"
        return Process("docker", "run", "--rm", "--name", self.name, "--read-only",
                       f"--volume={data}:/data" if data else
                       f"--mount=source={self.name},target=/data,volume-label={TAG}=yes",
                       "--cap-drop=ALL", "--security-opt=no-new-privileges",
                       *("--publish=127.0.0.1:{0}:{0}/{1}".format(env["PONG_UDP_PORT"], protocol)
                         for protocol in ("udp", "tcp")),
                       *(f"--env={name}={value}" for name, value in env.items()), TAG,
                       env={"HOME": Path.home()})

    def pid(self):
        return int(sh(f"docker inspect --format '{{{{.State.Pid}}}}' {self.name}"))

    def execute(self, command):
        return run("docker", "exec", self.name, *command, env={"HOME": Path.home()})

    def pipe(self, args, data=None, stdin=b""):
        """The server with these arguments: in the running container, or in a new one on `data`."""
        command = (["exec", self.name, *self.config["Entrypoint"]] if data is None else
                   ["run", "--rm", "-i", "--read-only", "--network=none", f"--volume={data}:/data", TAG])
        return subprocess.run(["docker", *command, *args], input=stdin, capture_output=True)

    def unpack(self):
        root = folder()
        root.chmod(0o755)
        sh(f"c=$(docker create {TAG}); docker export $c | tar -x -C {root}; docker rm -v $c")
        return root

    def signal(self, number):
        works(f"docker kill --signal {int(number)} {self.name}")

    def close(self):
        sh(f"docker volume ls --quiet --filter label={TAG} | xargs -r docker volume rm")
        sh(f"docker image rm --force {TAG}")


class Buildah:
    def __init__(self):
        if os.geteuid() != 0:
            sys.exit("No Docker engine answers. Start one, or run this as root to use buildah.")
        sh("assets/packaging/need buildah debootstrap")
        if not works(f"buildah inspect --type image {BASE}"):
            sh(f"""mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Release: bookworm' |
                            head -1)
                   base=$(buildah from scratch)
                   debootstrap --variant=minbase bookworm "$(buildah mount "$base")" "$mirror" >&2
                   buildah commit --rm "$base" {BASE}""")
        sh("buildah build --pull-never --layers --format docker --isolation chroot --network host "
           f"-f docker/Dockerfile -t {TAG} . >&2")
        self.config = json.loads(sh(f"buildah inspect --type image {TAG}"))["Docker"]["config"]
        self.container = sh(f"buildah from --pull-never {TAG}")
        self.root = sh(f"buildah mount {self.container}")
        self.size = int(sh(f"du --summarize --bytes {self.root}").split()[0])

    def _confined(self, command, data=None):
        return confined(self.root, self.config, command, data or self.data)

    def start(self, env, same_volume, data=None):
        self.env = {**image_variables(self.config), **env, "PONG_BIND": "127.0.0.1"}
        self.data = data or f"{self.root}/data"
        if not same_volume:
            sh(f"find {self.root}/data -mindepth 1 -delete")
        self.parent = Process(*self._confined(self.config["Entrypoint"]), env=self.env)
        return self.parent

    def pid(self):
        return first_child(self.parent.pid)

    def execute(self, command):
        return run(*self._confined(command), env=self.env)

    def pipe(self, args, data=None, stdin=b""):
        command = self._confined([*self.config["Entrypoint"], *args], data)
        return subprocess.run(command, env={"PATH": os.environ["PATH"], **image_variables(self.config)},
                              input=stdin, capture_output=True)

    def unpack(self):
        return Path(self.root)

    def signal(self, number):
        if self.parent.running():
            os.kill(self.pid(), number)

    def close(self):
        sh(f"buildah rm {self.container}")


def build_image():
    return Docker() if works("docker info") else Buildah()
