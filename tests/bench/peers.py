"""The paper's K = 1..4 selection on two_clear.dat, beside other samplers."""

import argparse
import ctypes
import multiprocessing
import os
import resource
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import paper_setup

import sasbayes

CURVE, PRIORS, REFERENCE = paper_setup.reference("two_clear.dat")
MEMORY_CAP = 8 << 30
Doubles = ctypes.POINTER(ctypes.c_double)


class Model:
    """The library's likelihood for K spheres, and the prior transform, both compiled."""

    def __init__(self, count, build):
        self.problem = sasbayes.Problem(CURVE, f"{count}*sphere", PRIORS)
        self.size = len(self.problem.names)
        self.library = ctypes.CDLL(str(build / "lib" / "libbench_peer_model.so"))
        self.library.peer_create.restype = ctypes.c_void_p
        self.library.peer_log_likelihood.restype = ctypes.c_double
        size = ctypes.c_size_t(self.size)
        self.context = ctypes.c_void_p(self.library.peer_create(self.problem._owned, size))
        self.buffer = np.empty(self.size)
        self.pointer = self.buffer.ctypes.data_as(Doubles)

    def transform(self, unit):
        self.buffer[:] = unit
        self.library.peer_transform(self.context, self.pointer)
        return self.buffer.copy()

    def log_likelihood(self, values):
        self.buffer[:] = values
        return self.library.peer_log_likelihood(self.context, self.pointer)


def multinest(model, options):
    found = []
    dumper_type = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 6, *[Doubles] * 4, ctypes.c_void_p)
    dumper = dumper_type(lambda *given: found.append((given[7][0], given[9][0])))

    def whole(*numbers):
        return [ctypes.byref(ctypes.c_int(number)) for number in numbers]

    def real(*numbers):
        return [ctypes.byref(ctypes.c_double(number)) for number in numbers]

    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # its banner stays out of the table
    ctypes.CDLL(options.multinest)["__nested_MOD_nestrun"](
        # Importance sampling and mode separation would each make it several times slower.
        *whole(0, 0, 0, 1000),  # those two, constant efficiency, live points
        *real(0.5, options.efficiency),  # the evidence's tolerance
        *whole(model.size, model.size, model.size, 100, 10_000),  # sizes, modes, output interval
        *real(-1e90),
        ctypes.create_string_buffer(b" " * 1000),
        *whole(1),  # seed
        (ctypes.c_int * model.size)(),  # no periodic parameters
        *whole(0, 0, 0, 0),  # feedback, resume, files, MPI
        *real(-1e100),
        *whole(0),
        model.library.peer_multinest,
        dumper,
        model.context,
        ctypes.c_size_t(1000),
    )
    return found[-1]


def dynesty(model, _options):
    import dynesty

    sampler = dynesty.NestedSampler(
        model.log_likelihood,
        model.transform,
        model.size,
        nlive=500,
        sample="rwalk",
        rstate=np.random.default_rng(1),
    )
    sampler.run_nested(print_progress=False)
    return sampler.results.logz[-1], sampler.results.logzerr[-1]


def ultranest(model, _options):
    import logging

    import ultranest

    logging.getLogger("ultranest").addHandler(logging.NullHandler())
    np.random.seed(1)  # noqa: NPY002 (UltraNest draws from the global generator)
    names = list(model.problem.names)
    sampler = ultranest.ReactiveNestedSampler(names, model.log_likelihood, model.transform)
    result = sampler.run(show_status=False, viz_callback=False)
    return result["logz"], result["logzerr"]


def nautilus(model, _options):
    import nautilus

    sampler = nautilus.Sampler(model.transform, model.log_likelihood, n_dim=model.size, seed=1)
    sampler.run(n_eff=100, discard_exploration=True)
    return sampler.log_z, 1 / np.sqrt(sampler.n_eff)


PEERS = {"MultiNest": multinest, "dynesty": dynesty, "UltraNest": ultranest, "nautilus": nautilus}


def run_peer(peer, count, options, cap, results):
    resource.setrlimit(resource.RLIMIT_CPU, (cap, cap))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    model = Model(count, options.build)
    start = time.process_time()
    log_evidence, error = PEERS[peer](model, options)
    results.put((time.process_time() - start, -log_evidence, error))


def capped(peer, count, options):
    """(CPU seconds, F, stated error), or None if the peer was not done by its cap."""
    cap = options.multinest_cap if peer == "MultiNest" else options.cap
    results = multiprocessing.SimpleQueue()
    child = multiprocessing.Process(target=run_peer, args=(peer, count, options, cap, results))
    child.start()
    child.join()
    if child.exitcode > 0:
        raise RuntimeError(f"{peer} failed")
    return None if results.empty() else results.get()


def algorithm_1(count, options):
    program = options.build / "bin" / "bench_algorithm_1"
    output = subprocess.check_output([program, str(count), str(options.cap)], text=True)
    energy, _sweeps, seconds = map(float, output.split())
    return seconds, energy, None


def print_row(name, runs, ours):
    cells = []
    for run, (exact, _) in zip(runs, REFERENCE, strict=True):
        stated = f" ± {run[2]:.2f}" if run and run[2] is not None else ""
        cells.append(f"{run[0]:.1f} s, {run[1] - exact:+.2f}{stated}" if run else "not done")
    # K = 1 misfits so grossly that it defeats the peers, so their time for it is not counted.
    total = sum(run[0] for run in runs[1:]) if all(runs[1:]) else None
    summary = f"{total:.1f} | {total / ours:.0f}x" if total and name in PEERS else "- | -"
    print(f"| {name} | {' | '.join(cells)} | {summary} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--multinest", required=True, help="path of libmultinest")
    parser.add_argument("--efficiency", type=float, default=0.3, help="MultiNest's")
    parser.add_argument("--cap", type=int, default=60, help="CPU seconds per peer and K")
    parser.add_argument("--multinest-cap", type=int, default=600)
    parser.add_argument("--peers", nargs="*", default=[*PEERS, "Algorithm-1"])
    options = parser.parse_args()

    seeds = range(20)
    start = time.process_time()
    results = [sasbayes.select(CURVE, "1..4*sphere", PRIORS, seed=s, threads=1) for s in seeds]
    ours = (time.process_time() - start) / len(seeds)
    cells = []
    for index, (exact, _) in enumerate(REFERENCE):
        candidates = [result.candidates[index] for result in results]
        miss = np.sqrt(np.mean([(candidate.free_energy - exact) ** 2 for candidate in candidates]))
        stated = np.mean([candidate.free_energy_error for candidate in candidates])
        cells.append(f"rms {miss:.2f} ± {stated:.2f}")
    print("| sampler | K = 1 | K = 2 | K = 3 | K = 4 | CPU s | ratio |\n" + "|---" * 7 + "|")
    print(f"| sasbayes | {' | '.join(cells)} | {ours:.3f} | 1x |", flush=True)
    for peer in options.peers:
        if peer in PEERS:
            runs = [capped(peer, count, options) for count in range(1, 5)]
        else:
            runs = [algorithm_1(count, options) for count in range(1, 5)]
        print_row(peer, runs, ours)


if __name__ == "__main__":
    main()
