"""Times recording, opening and seeking a long replay, and opening a long list of them."""

import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import BUILD, folder  # noqa: E402

sys.exit(subprocess.call([BUILD / "pong-replay", folder()]))
