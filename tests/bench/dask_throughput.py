"""Curves per second through select_many, on one Dask worker process and on two."""

import argparse
import time

import numpy as np
from distributed import Client, LocalCluster

import sasbayes

MODELS = "1..4*sphere"


def growing_spheres(count):
    layout = sasbayes.layout(np.linspace(0.1, 3, 400), q_unit="1/nm")
    for seed, radius in enumerate(np.linspace(5, 10, count)):
        values = {"sphere_1.radius": 2, "sphere_2.radius": radius, "scale": 500, "background": 3}
        yield sasbayes.simulate(layout, "2*sphere", values, noise="poisson", seed=seed)


def throughput(curves, client, workers):
    client.cluster.scale(workers)
    client.wait_for_workers(workers)
    # So that the workers' imports are not timed.
    client.run(sasbayes.fingerprint, curves[0])
    start = time.perf_counter()
    series = sasbayes.select_many(curves, MODELS, client=client, progress=False)
    if series.errors:
        raise SystemExit(series)
    return len(curves) / (time.perf_counter() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--curves", type=int, default=80)
    curves = list(growing_spheres(parser.parse_args().curves))
    start = time.perf_counter()
    for curve in curves:
        sasbayes.select(curve, MODELS, threads=1, progress=False)
    alone = len(curves) / (time.perf_counter() - start)
    cluster = LocalCluster(
        host="127.0.0.1",
        n_workers=1,
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as client:
        one, two = (throughput(curves, client, workers) for workers in (1, 2))
    print(f"| {MODELS}, 400 points | curves per second | beside one worker |\n|---|---:|---:|")
    for name, rate in (("no Dask, one thread", alone), ("one worker", one), ("two workers", two)):
        print(f"| {name} | {rate:.2f} | {rate / one:.2f}x |")


if __name__ == "__main__":
    main()
