"""The headers keep the recorded ABI, and the comparison notices when they do not."""

import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from baseline import differences
from headers import ROOT

ADVICE = """
If this report only adds functions or constants, record them: python3 tests/abi/baseline.py
Any other change breaks programs that are already built, and needs a new major version.
"""

# The text to replace in sasbayes.h, its replacement, and what the report must then name.
BREAKING_EDITS = [
    ("sasbayes_version(int* major", "sasbayes_version(long* major", "sasbayes_version"),
    ("sasbayes_version(int* major, ", "sasbayes_version(", "sasbayes_version"),
    ("SASBAYES_API void sasbayes_text_destroy", "void gone", "sasbayes_text_destroy"),
    ("void* user, double fraction", "void* user, float fraction", "sasbayes_progress_callback"),
    ("SASBAYES_TOO_LARGE = -5", "SASBAYES_TOO_LARGE = -50", "SASBAYES_TOO_LARGE"),
    ("SASBAYES_MESSAGE_SIZE 512", "SASBAYES_MESSAGE_SIZE 1024", "SASBAYES_MESSAGE_SIZE"),
]


class Baseline(unittest.TestCase):
    def test_the_headers_match(self):
        report = differences(ROOT / "include")
        if report:
            self.fail(report + ADVICE)

    def test_breaking_changes_are_seen(self):
        for old, new, culprit in BREAKING_EDITS:
            with self.subTest(new), tempfile.TemporaryDirectory() as scratch:
                shutil.copytree(ROOT / "include", scratch, dirs_exist_ok=True)
                header = Path(scratch, "sasbayes.h")
                header.write_bytes(header.read_bytes().replace(old.encode(), new.encode()))
                self.assertIn(culprit, differences(Path(scratch)))


if __name__ == "__main__":
    if not shutil.which("abidiff"):
        print("abidiff is not installed")
        sys.exit(77)
    unittest.main()
