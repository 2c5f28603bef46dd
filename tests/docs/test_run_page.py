"""A page with a broken snippet fails."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

RUNNER = Path(__file__).with_name("run_page.py")


def status_of(text):
    with tempfile.TemporaryDirectory() as scratch:
        page = Path(scratch, "page.md")
        page.write_text(text, encoding="utf-8")
        command = [sys.executable, RUNNER, page, scratch, scratch]
        return subprocess.run(command, capture_output=True, check=False).returncode


class RunPage(unittest.TestCase):
    def test_blocks_share_files_and_names(self):
        page = (
            "<!-- file: a.txt -->\n```text\n41\n```\n"
            "```sh\ncp a.txt b.txt\n```\n"
            "```python\nnumber = int(open('b.txt').read())\n```\n"
            "```python\nraise SystemExit(number + 1)\n```\n"
        )
        self.assertEqual(status_of(page), 42)

    def test_output_is_not_run(self):
        self.assertEqual(status_of("```text\nfalse\n```\n"), 0)

    def test_faults_fail(self):
        for page in (
            "```sh\nfalse\ntrue\n```\n",
            "```sh\nfalse | cat\n```\n",
            "1. In a list:\n\n   ```sh\n   false\n   ```\n",
            "```python\n1 / 0\n```\n",
            "```\nuntagged\n```\n",
            "<!-- run by: no/such/script -->\n```sh\ntrue\n```\n",
        ):
            with self.subTest(page):
                self.assertEqual(status_of(page), 1)


if __name__ == "__main__":
    unittest.main()
