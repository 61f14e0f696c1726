"""The rivals' order, styles and weaknesses, and the rating.

An argument picks other seeds. Never tune on the default ones.
"""

import os
import subprocess
import sys

PROGRAM = os.path.join(os.environ.get("PONG_BUILD", "build"), "pong-rivals")

if __name__ == "__main__":
    sys.exit(subprocess.call([PROGRAM, f"--seed={sys.argv[1] if len(sys.argv) > 1 else 3_000_000}"]))
