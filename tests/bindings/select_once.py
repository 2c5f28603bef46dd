"""See select_once.c. This one only gives timings."""

import sys
import time

import sasbayes

curve = sasbayes.read(sys.argv[1])
for index in range(int(sys.argv[3]) + 1):
    start = time.perf_counter()
    sasbayes.select(curve, [sys.argv[2]], seed=2**64 - 3)
    if index > 0:
        print(time.perf_counter() - start, file=sys.stderr)
