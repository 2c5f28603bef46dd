"""Julia and Fortran count from 1, so each must know every field of a result that is an index."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LISTS = {
    "julia/src/results.jl": r"INDEX_FIELDS = \((.*?)\)",
    "fortran/parts/results.f90": r"index_fields\(\*\) = \[.*?::(.*?)\]",
}


class IndexFields(unittest.TestCase):
    def test_each_documented_index_is_listed(self):
        page = (ROOT / "docs/results.md").read_text(encoding="utf-8")
        rows = re.findall(r"^\| (`.*?`) \|.*\bind(?:ex|ices)\b", page, re.MULTILINE)
        documented = set(re.findall(r"\w+", " ".join(rows)))
        self.assertIn("best", documented)
        for name, pattern in LISTS.items():
            with self.subTest(name):
                source = (ROOT / "bindings" / name).read_text(encoding="utf-8")
                listed = re.findall(r"\w+", re.search(pattern, source, re.DOTALL)[1])
                self.assertEqual(documented - set(listed), set())


if __name__ == "__main__":
    unittest.main()
