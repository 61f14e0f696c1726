"""Runs the benchmarks' own code on programs that sabotage.c has broken.

A test asserts only that a figure is at least as bad as the fault must make it, so a slow or busy
machine cannot fail one."""

import os
import sys
from pathlib import Path
from unittest import mock

sys.path[:0] = [str(Path(__file__).resolve().parents[1] / name) for name in ("bench", "e2e")]
from harness import BUILD  # noqa: E402

LATE_START_MS, LATE_SEND_MS, LATE_OPEN_MS, LATE_FRAME_MS = 900, 20, 30, 80


def sabotaged(program, fault):
    """The variables that give that program that fault."""
    return {"SABOTAGE": f"{program}:{fault}", "LD_PRELOAD": str(BUILD / "tests/libsabotage.so"),
            "ASAN_OPTIONS": "verify_asan_link_order=0"}


def broken(program, fault):
    """As a context or a decorator: each such program that is started meanwhile has that fault."""
    return mock.patch.dict(os.environ, sabotaged(program, fault))
