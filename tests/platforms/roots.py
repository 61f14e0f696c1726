"""Fresh minimal Debian roots. Making one needs root and the network."""

import shutil
import subprocess


def call(*command):
    return subprocess.check_output(list(map(str, command)), text=True).strip()


def make_root(root, suite):
    mirror = call("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()[0]
    call("unshare", "--mount", "debootstrap", "--variant=minbase", suite, root, mirror)
    root.chmod(0o755)
    shutil.copy("/etc/hosts", root / "etc")
