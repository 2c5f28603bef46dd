"""select on several files."""

import csv
import io
import json
import os
import signal
import unittest
from pathlib import Path

from program import QUICK, ProgramTest, limit_file_size, wait_until


def table(text):
    return list(csv.DictReader(io.StringIO(text)))


def stored():
    """Each result file with what shows that it was not written again."""
    return {path: path.stat().st_ino for path in Path("sasbayes-results").glob("*.json")}


class Batch(ProgramTest):
    def write_frames(self, count):
        names = [f"frame{index}.dat" for index in range(count)]
        for index, name in enumerate(names):
            self.write_spheres(name, radius=4 + index / 10, seed=index)
        return f"select {' '.join(names)} {QUICK}"

    def test_a_file_gives_the_same_bits_as_alone_whatever_its_name(self):
        names = ["a/curve.dat", "b/curve.dat"]
        self.write_spheres(names[0], radius=4)
        self.write_spheres(names[1], radius=6, noise="2%")
        options = "-m 1..2*sphere --tolerance 0.5 --seed 7"
        rows = table(self.run_program(f"select {options}", *names).stdout)
        self.assertEqual([row["file"] for row in rows], sorted(2 * names))
        for name, row in zip(names, rows[::2], strict=True):
            alone = self.json(f"select {options}", name)
            self.assertEqual(json.loads(Path(row["result"]).read_text()), alone)
            sphere = alone["candidates"][0]
            radius = next(each for each in sphere["parameters"] if each["name"] == "radius")
            self.assertEqual(float(row["free_energy"]), sphere["free_energy"])
            self.assertEqual(float(row["radius_low"]), radius["low"])

    def test_a_bad_file_is_reported_and_the_rest_go_on(self):
        line = self.write_frames(2)
        Path("bad.dat").write_text("nothing\n")
        done = self.run_program(f"{line} bad.dat gone.dat --csv table.csv --json", status=3)
        expected = ["converged", "converged", "failed", "failed"]
        rows = table(Path("table.csv").read_text())
        self.assertEqual([row["status"] for row in rows], expected)
        self.assertEqual([each["status"] for each in json.loads(done.stdout)["files"]], expected)
        self.assertIn(rows[2]["error"], done.stderr)
        self.run_program(f"{line} --csv table.csv")
        self.assertEqual(table(Path("table.csv").read_text()), rows[:2])

    def test_names_stay_text_in_a_spreadsheet(self):
        cells = {
            "=1+1.dat": "'=1+1.dat",
            "@SUM(A1)": "'@SUM(A1)",
            "-2+3": "'-2+3",
            " =1": "' =1",
            "0012": "'0012",
            'a,"b";=c': 'a,"b";=c',
            "a\n=b": "a?=b",
            "å" * 120: "å" * 120,
        }
        self.write_spheres("first")
        for name in cells:
            os.link("first", name)
        rows = table(self.run_program(f"select {QUICK} --", *cells).stdout)
        self.assertEqual([row["file"] for row in rows], list(cells.values()))

    def test_only_a_whole_result_of_the_same_inputs_is_reused(self):
        line = self.write_frames(3)
        first = self.run_program(line).stdout
        before = stored()
        self.assertEqual((self.run_program(line).stdout, stored()), (first, before))

        damaged, replaced, intact = (Path(row["result"]) for row in table(first))
        damaged.write_text(damaged.read_text()[:-100])
        replaced.write_text(intact.read_text())
        again = self.run_program(line)
        self.assertEqual(again.stdout, first)
        self.assertIn("1 of 3 results were already", again.stderr)

        self.write_spheres("frame0.dat", radius=7)
        changed = table(self.run_program(line).stdout)[0]
        self.assertAlmostEqual(float(changed["radius"]), 7, delta=0.3)
        self.assertEqual(self.run_program(line + " --seed 1").stderr, "")
        self.assertEqual(len(stored()), 7)

    def test_a_result_cut_short_by_a_deadline_is_not_done(self):
        line = self.write_frames(2)
        self.run_program(line + " --deadline 1e-9", status=3)
        self.assertEqual(
            {row["status"] for row in table(self.run_program(line).stdout)}, {"converged"}
        )

    def stop_and_resume(self, stop):
        # So many that the signal comes first; the rerun takes only two beyond the finished ones.
        self.write_spheres("curve")
        names = [f"{index}.dat" for index in range(2000)]
        for name in names:
            os.symlink("curve", name)
        line = f"select {QUICK} --threads 1 --csv table.csv "
        process = self.start(line + " ".join(names))
        wait_until(stored)
        process.send_signal(stop)
        process.communicate()
        finished = stored()
        count = len(finished) + 2
        rerun = self.run_program(line, *names[:count])
        self.assertIn(f"{len(finished)} of {count} results were already", rerun.stderr)
        self.assertLess(finished.items(), stored().items())
        self.assertEqual(len(table(Path("table.csv").read_text())), count)
        return process.returncode

    def test_kill_9_loses_nothing_finished(self):
        self.assertEqual(self.stop_and_resume(signal.SIGKILL), -signal.SIGKILL)

    def test_ctrl_c_loses_nothing_finished(self):
        self.assertEqual(self.stop_and_resume(signal.SIGINT), 3)

    def test_a_full_disk_loses_nothing_finished(self):
        line = self.write_frames(3) + " --csv table.csv"
        self.run_program(f"select frame0.dat {QUICK} --csv table.csv")
        finished, old_table = stored(), Path("table.csv").read_text()
        full = self.run_program(line, preexec_fn=limit_file_size(99), status=3)
        self.assertEqual(
            [Path("sasbayes-results", name) for name in os.listdir("sasbayes-results")],
            list(finished),
        )
        self.assertEqual(Path("table.csv").read_text(), old_table)
        self.assertIn("1 of 3 results were already", self.run_program(line).stderr)
        self.assertEqual(
            [row["free_energy"] for row in table(full.stdout)],
            [row["free_energy"] for row in table(Path("table.csv").read_text())],
        )

    def test_a_series_continues_from_file_to_file_and_resumes(self):
        line = self.write_frames(3) + " --series"
        first = self.run_program(line).stdout
        paths = [Path(row["result"]) for row in table(first)]
        results = [json.loads(path.read_text()) for path in paths]
        self.assertEqual(
            [result["request"]["previous"] for result in results],
            [None, results[0]["fingerprint"], results[1]["fingerprint"]],
        )
        paths[2].unlink()
        self.assertEqual(self.run_program(line).stdout, first)


if __name__ == "__main__":
    unittest.main()
