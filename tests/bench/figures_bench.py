"""Shows that each benchmark's figures get worse when the thing that they measure is broken, by
running the tests in tests/figures. Any arguments are for ctest."""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))
from harness import BUILD  # noqa: E402

os.execvp("ctest", ["ctest", "--test-dir", BUILD, "-C", "figures", "-L", "figures", "--output-on-failure",
                    "--parallel", str(os.cpu_count()), *sys.argv[1:]])
