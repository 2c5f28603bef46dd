"""Asks how many sizes of sphere a curve shows, and draws the answer.

Usage: two_populations.py [PICTURE]. It made the README's docs/images/fit.png.
"""

import sys
from pathlib import Path

import sasbayes

curve = sasbayes.read(Path(__file__).parents[1] / "two_populations.dat")
result = sasbayes.select(curve, ["1..4*sphere"])
print(result)

picture = sys.argv[1] if len(sys.argv) > 1 else "fit.png"
result.plot().savefig(picture, dpi=100)
if result.best.model != "2*sphere":
    sys.exit("the curve was simulated from two populations")
