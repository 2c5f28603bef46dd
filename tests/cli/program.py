"""Runs the program in a scratch folder, as a user would."""

import json
import os
import resource
import shlex
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

PROGRAM = os.path.abspath(os.environ["SASBAYES_PROGRAM"])
QUICK = "-m sphere --tolerance 0.5"
ENDLESS = "-m 2*sphere --tolerance 1e-6 --threads 1"
SPHERES = "-m sphere --q 0.1:2:40 --q-unit nm --set scale=10 --set background=5"


def command(line, *more):
    return [PROGRAM, *shlex.split(line), *more]


def limit_file_size(size):
    """As the preexec_fn of a process, makes it meet a full disk after that many bytes a file."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def rows(text):
    return [[float(cell) for cell in line.split()] for line in text.splitlines() if line[0] != "#"]


def wait_until(condition):
    give_up = time.monotonic() + 120
    while not condition():
        if time.monotonic() > give_up:
            raise TimeoutError
        time.sleep(0.002)


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(scratch.name)

    def run_program(self, line, *more, status=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        done = subprocess.run(command(line, *more), text=True, timeout=300, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def start(self, line, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        process = subprocess.Popen(command(line), text=True, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def json(self, line, *more, status=0):
        return json.loads(self.run_program(line + " --json", *more, status=status).stdout)

    def write_spheres(self, name, radius=5, seed=1, noise="poisson"):
        line = f"simulate {SPHERES} --set radius={radius} --noise {noise} --seed {seed}"
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(self.run_program(line).stdout)

    def assert_refused(self, line, words):
        with self.subTest(line):
            done = self.run_program(line, status=2)
            self.assertEqual(done.stdout, "")
            self.assertEqual(len(done.stderr.splitlines()), 1, done.stderr)
            self.assertIn(words, done.stderr)
