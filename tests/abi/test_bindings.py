"""Each binding declares every function of the headers."""

import re
import unittest

from headers import LIBRARIES, ROOT, functions, read_header

# A binding's source files, and the form of a declaration in them.
BINDINGS = {
    "python": ("**/*.py", r'"(sasbayes_\w+)"'),
    "julia": ("src/**/*.jl", r"[.:](sasbayes_\w+)"),
    "fortran": ("**/*.f90", r"name *= *['\"](sasbayes_\w+)"),
}


class Bindings(unittest.TestCase):
    def test_every_function_is_declared(self):
        wanted = set().union(*(functions(read_header(library)) for library in LIBRARIES))
        self.assertIn("sasbayes_version", wanted)
        for binding, (pattern, declaration) in BINDINGS.items():
            with self.subTest(binding):
                files = (ROOT / "bindings" / binding).glob(pattern)
                source = "\n".join(file.read_text(encoding="utf-8") for file in files)
                self.assertEqual(wanted - set(re.findall(declaration, source)), set())


if __name__ == "__main__":
    unittest.main()
