"""Times the readers: text beside numpy.loadtxt, and canSAS XML and NXcanSAS beside sasdata.

    tests/bench/run.sh read

The library's time covers all that a user waits for: finding the format, judging the rows and
making the curve. Both are the best CPU time of alternating runs.
"""

import functools
import sys
import tempfile
import time
from pathlib import Path

import h5py
import numpy as np
from sasdata.dataloader.loader import Loader

import sasbayes

REPEATS = 3


def write_text(path, table, **style):
    np.savetxt(path, table, header="q (1/A)  I  sigma", **style)


def write_xml(path, table):
    point = (
        '<Idata><Q unit="1/A">%.6e</Q><I unit="1/cm">%.6e</I><Idev unit="1/cm">%.6e</Idev></Idata>'
    )
    start = (
        '<?xml version="1.0"?>\n<SASroot version="1.1" xmlns="urn:cansas1d:1.1" '
        'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation='
        '"urn:cansas1d:1.1 http://www.cansas.org/formats/1.1/cansas1d.xsd">'
        "<SASentry><Title>curve</Title><Run>1</Run><SASdata>"
    )
    end = (
        "</SASdata><SASsample><ID/></SASsample><SASinstrument><name/><SASsource>"
        "<radiation>neutron</radiation></SASsource><SAScollimation/><SASdetector><name/>"
        "</SASdetector></SASinstrument><SASnote/></SASentry></SASroot>"
    )
    np.savetxt(path, table, fmt=point, header=start, footer=end, comments="")


def write_nexus(path, table):
    with h5py.File(path, "w") as file:
        entry = file.create_group("sasentry")
        entry.attrs.update(NX_class="NXentry", canSAS_class="SASentry", version="1.1")
        data = entry.create_group("sasdata")
        data.attrs.update(NX_class="NXdata", canSAS_class="SASdata", signal="I", I_axes="Q")
        for name, unit, column in zip(
            ("Q", "I", "Idev"), ("1/A", "1/cm", "1/cm"), table.T, strict=True
        ):
            data.create_dataset(name, data=column).attrs["units"] = unit
        data["I"].attrs["uncertainties"] = "Idev"


def text(**style):
    read = functools.partial(np.loadtxt, delimiter=style.get("delimiter"))
    return "curve.dat", functools.partial(write_text, **style), "numpy.loadtxt", read


def sasdata_q(path):
    return Loader().load(str(path))[0].x


CASES = [
    ("spaces, 7 digits", 1_000_000, *text(fmt="%.6e")),
    ("spaces, 19 digits", 1_000_000, *text(fmt="%.18e")),
    ("commas, CR LF, 6 digits", 1_000_000, *text(fmt="%g", delimiter=",", newline="\r\n")),
    ("spaces, 7 digits", 2_000_000, *text(fmt="%.6e")),
    ("canSAS XML", 1_000, "curve.xml", write_xml, "sasdata", sasdata_q),
    ("canSAS XML", 20_000, "curve.xml", write_xml, "sasdata", sasdata_q),
    ("NXcanSAS", 1_000, "curve.h5", write_nexus, "sasdata", sasdata_q),
    ("NXcanSAS", 1_000_000, "curve.h5", write_nexus, "sasdata", sasdata_q),
]


def cpu_seconds(read, path, rows):
    start = time.process_time()
    curve = read(path)
    seconds = time.process_time() - start
    if len(curve) != rows:
        sys.exit(f"{read} misread {path.name}")
    return seconds


def noisy_curve(rows):
    q = np.linspace(0.001, 1, rows)
    intensity = 1e3 / (1 + (50 * q) ** 4) + np.random.default_rng(1).normal(0, 0.01, rows)
    return np.column_stack([q, intensity, 0.01 + 0.02 * abs(intensity)])


def main():
    print("| file | rows | sasbayes (ms) | peer | peer (ms) | ratio |")
    print("|---|---:|---:|---|---:|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        for kind, rows, name, write, peer, peer_read in CASES:
            path = Path(scratch, name)
            write(path, noisy_curve(rows))
            runs = [
                [cpu_seconds(read, path, rows) for read in (sasbayes.read, peer_read)]
                for _ in range(REPEATS)
            ]
            ours, theirs = 1e3 * np.min(runs, axis=0)
            print(
                f"| {kind} | {rows:,} | {ours:.1f} | {peer} | {theirs:.1f} | {theirs / ours:.2f}x |"
            )


if __name__ == "__main__":
    main()
