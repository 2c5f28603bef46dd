"""same_bits.py C_PROGRAM COMMAND...: a binding's select_once prints exactly what C's does."""

import json
import subprocess
import sys


def select_once(command):
    arguments = ["examples/two_populations.dat", "1..2*sphere"]
    return subprocess.run([*command, *arguments], stdout=subprocess.PIPE, check=True).stdout


expected = select_once(sys.argv[1:2])
result = json.loads(expected)
assert result["request"]["seed"] == str(2**64 - 3)
assert len(result["candidates"][1]["parameters"][0]["samples"]) > 100
assert select_once(sys.argv[2:]) == expected, "the JSON differs from C's"
