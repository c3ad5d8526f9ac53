"""Two replicas behind nginx, on loopback. A set is learnt through the first, which is then killed under load.

python benchmarks/replicas.py [REQUESTS]
"""

import sys
import tempfile
from pathlib import Path

import _test_helpers  # noqa: F401
from failover import TAUGHT, demonstrate
from traffic import mixed

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        shown = demonstrate(Path(scratch), mixed(int(sys.argv[1]) if sys.argv[1:] else 300))
    print(f"Replies, with the first replica killed a third of the way in: {dict(shown.verdicts)}")
    print(f"Answered by each replica: {shown.answered}")
    print(f"Taught to the first as {TAUGHT}; read by the second as {shown.read_with_set}")
    print(f"With both dead: {shown.with_both_dead}")
    sys.exit(not (set(shown.verdicts) <= {"right", "503"} and shown.read_with_set == TAUGHT))
