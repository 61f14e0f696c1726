"""A Pong player to start from. Try: pong-bot --brain "python3 brain.py" --fast --computer --level easy

The court is 1280 wide and 720 high, with y downwards. Your paddle is on the left.
"""

import json
import sys
from typing import TypedDict


class Frame(TypedDict):
    ms: float
    phase: str  # "rally" while the ball is in play
    ball_x: float
    ball_y: float
    own_y: float  # the middle of your paddle
    other_y: float
    own_score: int
    other_score: int


def target(now: Frame, before: Frame) -> float:
    """Where the middle of the paddle should go."""
    coming = now["ball_x"] < before["ball_x"]
    # A little off centre, or two of these could trade a level ball for ever.
    return now["ball_y"] + 12 if coming else 360


last: Frame | None = None
for line in sys.stdin:
    frame: Frame = json.loads(line)
    print(target(frame, last or frame), flush=True)
    last = frame
