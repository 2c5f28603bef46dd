"""Living in a Python process: threads, signals, forks and other libraries."""

import signal
import sys
import threading
import time

import pytest

import sasbayes
from samples import ENDLESS, run_python

PRELUDE = "import sasbayes; from samples import *; curve = two_spheres()\n"


def test_another_thread_runs_during_a_selection_and_may_close_its_curve(curve):
    running, seen = threading.Event(), threading.Event()

    def progress(fraction):
        running.set()
        return seen.is_set()

    def watch(caller):
        running.wait()
        # The caller is in the library, not in a callback, and yet this thread has the GIL.
        while sys._current_frames()[caller].f_code.co_name != "call":
            time.sleep(0.001)
        in_use.close()
        seen.set()

    in_use = curve.replace()
    threading.Thread(target=watch, args=[threading.get_ident()], daemon=True).start()
    result = sasbayes.select(in_use, "3*sphere", progress=progress, deadline=60, **ENDLESS)
    assert result.status == "cancelled"


def test_an_exception_in_a_progress_function_stops_the_run(curve):
    handler = signal.getsignal(signal.SIGINT)
    with pytest.raises(ZeroDivisionError):
        sasbayes.select(curve, "3*sphere", progress=lambda fraction: 1 / 0, **ENDLESS)
    assert signal.getsignal(signal.SIGINT) is handler


def test_a_bar_shows_only_when_wanted(curve, capfd):
    sasbayes.select(curve, "3*sphere", deadline=0.1, **ENDLESS)
    assert capfd.readouterr() == ("", "")
    sasbayes.select(curve, "3*sphere", deadline=0.3, progress=True, **ENDLESS)
    assert "%|" in capfd.readouterr().err


def test_ctrl_c_stops_each_kind_of_run():
    code = """
import signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
size = sasbayes.ShapeParameter(1, 0, 9)
own = sasbayes.Shape("own", lambda q, size: 1 / (1 + q * size), {"size": size})
for run in (
    lambda: sasbayes.select(curve, "3*sphere", **ENDLESS),
    lambda: sasbayes.select(curve, own, **ENDLESS),
    lambda: sasbayes.start(curve, "3*sphere", **ENDLESS).wait(),
    lambda: sasbayes.plan(counted_layout(), "sphere", steps=[1], repeats=9999, models="3*sphere"),
):
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    try:
        run()
    except KeyboardInterrupt:
        print("stopped")
"""
    ended = run_python(PRELUDE + code)
    assert (ended.stdout, ended.stderr) == ("stopped\n" * 4, "")


def test_forked_children_run_after_the_parent_has():
    code = """
import multiprocessing
def job(_):
    return sasbayes.select(curve, "sphere", threads=2)
def drop_the_parents_run():
    try:
        running.poll()
    except ValueError:
        running.close()
        print("dropped", flush=True)
first = job(0)
running = sasbayes.start(curve, "3*sphere", **ENDLESS)
context = multiprocessing.get_context("fork")
child = context.Process(target=drop_the_parents_run)
child.start()
child.join()
running.close()
with context.Pool(2) as pool:
    print(pool.map(job, range(2)) == [first, first])
"""
    assert run_python(PRELUDE + code, check=True).stdout == "dropped\nTrue\n"


def test_the_interpreter_exits_while_runs_go_on():
    code = """
import time
own = sasbayes.Shape("own", lambda q: 1 / q, {}, thread_safe=True)
runs = [sasbayes.start(curve, models, **ENDLESS) for models in ("3*sphere", own)]
time.sleep(0.1)
"""
    ended = run_python(PRELUDE + code)
    assert (ended.returncode, ended.stderr) == (0, "")


@pytest.mark.parametrize(
    "first", ["import h5py", "sasbayes.read_all(REFERENCE / 'one.dat', counts=True)"]
)
def test_it_reads_hdf5_beside_h5py(first, tmp_path):
    code = """
import h5py, sys
with h5py.File(sys.argv[1], "w") as file:
    entry = file.create_group("entry")
    entry.attrs.update(NX_class="NXentry", canSAS_class="SASentry")
    data = entry.create_group("data")
    data.attrs.update(NX_class="NXdata", canSAS_class="SASdata", signal="I", I_axes="Q")
    data["Q"], data["I"] = curve.q, curve.intensity + 0.5
    data["Q"].attrs["units"] = "1/nm"
with h5py.File(sys.argv[1]) as file:
    read = sasbayes.read(sys.argv[1])
    print(np.array_equal(read.intensity, file["entry/data/I"]), read.q_unit)
"""
    ended = run_python(f"{PRELUDE}{first}{code}", tmp_path / "curve.h5")
    assert (ended.stdout, ended.stderr) == ("True 1/nm\n", "")
