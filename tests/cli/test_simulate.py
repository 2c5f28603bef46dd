"""simulate, inspect, models and plan."""

import math
import random
import unittest
from pathlib import Path

from program import SPHERES, ProgramTest, rows


class Simulate(ProgramTest):
    def test_a_sphere_follows_its_formula(self):
        line = "simulate -m sphere --set radius=50 --set scale=2 --set background=0.5"
        table = rows(self.run_program(line + " --q 0.01:0.2:20").stdout)
        self.assertEqual(len(table), 20)
        for index, (q, intensity) in enumerate(table):
            x = 50 * q
            amplitude = 3 * (math.sin(x) - x * math.cos(x)) / x**3
            self.assertAlmostEqual(q, 0.01 * (index + 1), delta=1e-15)
            expected = 2e-4 * (4 / 3 * math.pi * 50**3) * amplitude**2 + 0.5
            self.assertAlmostEqual(intensity / expected, 1, delta=1e-9)

    def test_any_simulation_reads_back_exactly(self):
        draw = random.Random(1)
        noises = [("none", False), ("2%", False), ("poisson", True), ("poisson --exposure 3", True)]
        smearings = [("", "none"), ("--dq 5%", "pinhole"), ("--slit 0.02", "slit")]
        for noise, counts in noises:
            for smearing, resolution in smearings:
                unit = draw.choice([None, "A", "nm"])
                points = draw.randint(5, 80)
                grid = f"{draw.uniform(1e-3, 0.01)}:{draw.uniform(0.1, 1)}:{points}"
                line = f"simulate -m sphere --q {grid}{draw.choice(['', ':log'])} --noise {noise}"
                line += f" {smearing} " + (f"--q-unit {unit}" if unit else "")
                with self.subTest(line):
                    text = self.run_program(line).stdout
                    Path("curve.dat").write_text(text)
                    (curve,) = self.json("inspect curve.dat")["curves"]
                    self.assertEqual(
                        [curve[key] for key in ("points", "dropped", "counts", "resolution")],
                        [points, 0, counts, resolution],
                    )
                    self.assertEqual(curve["q_unit"], unit and f"1/{unit}")
                    last = rows(text)[-1]
                    self.assertEqual(curve["last"], [*last[:2], last[2] if noise == "2%" else None])

    def test_the_count_rate_is_that_of_the_whole_curve(self):
        line = f"simulate {SPHERES} --noise poisson --count-rate 1e5 --exposure 10"
        total = sum(row[1] for row in rows(self.run_program(line).stdout))
        self.assertAlmostEqual(total, 1e6, delta=5000)

    def test_the_seed_decides_the_noise(self):
        line = f"simulate {SPHERES} --noise 1% --seed "
        one, again, other = (rows(self.run_program(line + seed).stdout) for seed in "112")
        self.assertEqual(one, again)
        self.assertNotEqual(one, other)

    def test_a_full_standard_output_is_a_failure(self):
        with open("/dev/full", "w") as full:
            done = self.run_program(f"simulate {SPHERES}", stdout=full, status=1)
        self.assertIn("standard output", done.stderr)


class Describe(ProgramTest):
    def test_inspect_counts_dropped_rows_and_keeps_names_harmless(self):
        name = "a\x1b[2J\nb.dat"
        Path(name).write_text("".join(f"0.{i} {'nan' if i == 1 else i} 1\n" for i in range(1, 10)))
        (curve,) = self.json("inspect", name)["curves"]
        self.assertEqual((curve["file"], curve["dropped"], curve["first"]), (name, 1, [0.2, 2, 1]))
        text = self.run_program("inspect", name).stdout
        self.assertIn("8 usable, 1 dropped", text)
        self.assertNotIn("\x1b", text)

    def test_every_model_is_listed_with_its_parameters(self):
        catalogue = self.json("models")
        listing = self.run_program("models").stdout
        for model in catalogue["shapes"] + catalogue["structure_factors"]:
            self.assertIn(model["name"], listing)
            page = self.run_program("models", model["name"]).stdout
            for parameter in model["parameters"]:
                self.assertIn(f"  {parameter['name']} ", page)


class Plan(ProgramTest):
    SAMPLE = (
        "plan --sample 2*sphere --sample-set sphere_1.radius=2 --sample-set sphere_2.radius=6 "
        "--sample-set scale=1 --sample-set background=1 --q 0.1:2:40 --q-unit nm "
        "-m 1..2*sphere --repeats 2 --tolerance 0.5"
    )

    def test_only_a_long_exposure_suffices(self):
        plan = self.json(f"{self.SAMPLE} --count-rate 100 --sweep exposure=1,1e4 -o plan.json")
        self.assertEqual([step["sufficient"] for step in plan["steps"]], [False, True])
        self.assertEqual(plan["shortest_exposure"], 1e4)
        self.assertEqual(self.json("show plan.json"), plan)

    def test_a_parameter_is_swept(self):
        plan = self.json(f"{self.SAMPLE} --exposure 100 --sweep sphere_1.radius=3:6:2")
        self.assertEqual([step["wins"] for step in plan["steps"]], [[0, 2], [2, 0]])


if __name__ == "__main__":
    unittest.main()
