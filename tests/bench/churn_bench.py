"""24 virtual hours of joining, leaving, dropping, rejoining, pausing and watching.

Takes HOURS and SEED, and fails if anything sticks or leaks."""

import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import BUILD  # noqa: E402

# glibc counts the freed blocks in its per-thread cache as in use, so that cache is off.
sys.exit(subprocess.call([BUILD / "pong-churn", *sys.argv[1:]],
                         env={**os.environ, "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}))
