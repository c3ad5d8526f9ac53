"""Importing this lets a benchmark use the servers and the traffic in tests/support/."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "support"))
