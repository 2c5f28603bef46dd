"""The paper's Tables 2, 4 and 5 from ten new curves per setting, beside the published counts."""

import time

import numpy as np
import paper_setup

import sasbayes

CURVES = 10


def wins(winners):
    return np.bincount(winners, minlength=4)


def words(counts):
    return " ".join(map(str, counts))


def main():
    start = time.monotonic()
    print("| table, row | T | R1 | S2 | paper | here | lowest cost |\n" + "|---" * 7 + "|")
    two_here = two_published = clear = same_majority = 0
    cheapest = np.zeros(4, int)
    for index, row in enumerate(paper_setup.table("paper_tables.tsv")):
        duration, *numbers = (float(row[key]) for key in ("T", "R1", "R2", "S1", "S2"))
        selections = [
            sasbayes.select(
                paper_setup.simulate(numbers[:2], numbers[2:], duration, seed),
                "1..4*sphere",
                paper_setup.priors(duration),
                seed=seed,
            ).candidates
            for seed in range(index * CURVES, (index + 1) * CURVES)
        ]
        here = wins([np.argmax([each.probability for each in found]) for found in selections])
        by_cost = wins([np.argmin([each.cost for each in found]) for found in selections])
        published = [int(row[f"K{count}"]) for count in range(1, 5)]
        two_here += here[1]
        two_published += published[1]
        cheapest += by_cost
        if max(published) >= 9:
            clear += 1
            same_majority += here[np.argmax(published)] > CURVES / 2
        print(
            f"| {row['table']} {row['row']} | {row['T']} | {row['R1']} | {row['S2']} "
            f"| {words(published)} | {words(here)} | {words(by_cost)} |",
            flush=True,
        )
    print(f"\nSame majority in {same_majority} of the {clear} rows where the paper has 9 or 10.")
    print(f"K = 2 wins {two_here} times here and {two_published} in the paper.")
    print(f"The lowest cost picks K = 1..4 this often: {words(cheapest)}.")
    print(f"{time.monotonic() - start:.0f} s")


if __name__ == "__main__":
    main()
