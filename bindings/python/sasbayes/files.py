"""Reads curves from text, canSAS XML and NXcanSAS files."""

from __future__ import annotations

import ctypes
import os
from typing import TYPE_CHECKING, TypedDict

from ._library import Pointer, call, create, decode
from .curve import Curve, QUnit, Reading, q_unit_number

if TYPE_CHECKING:
    from _typeshed import StrPath
    from typing_extensions import Unpack


class ReadOptions(TypedDict, total=False):
    """What the user knows about a file."""

    q_unit: QUnit | None  # for a file that states none
    counts: bool
    columns: str | None  # such as "q,I,sigma,dq" or "q,-,counts,exposure"
    wavelength: float | None  # in Angstrom; converts a scattering angle to q


def _open(
    path: StrPath,
    q_unit: QUnit | None = None,
    counts: bool = False,
    columns: str | None = None,
    wavelength: float | None = None,
) -> Pointer:
    reader = create("reader")
    call("sasbayes_reader_set_q_unit", reader, q_unit_number(q_unit))
    call("sasbayes_reader_set_counts", reader, bool(counts))
    if columns is not None:
        call("sasbayes_reader_set_columns", reader, columns)
    if wavelength is not None:
        call("sasbayes_reader_set_wavelength", reader, wavelength)
    return Pointer("file").fill("sasbayes_file_read", os.fsencode(path), reader)


def _entry(file: Pointer, entry: int | None) -> Curve:
    request = (
        ("sasbayes_file_only_curve", file)
        if entry is None
        else ("sasbayes_file_curve", file, entry)
    )
    curve = Curve._adopt(Pointer("curve").fill(*request))
    form, dropped, remarks = ctypes.c_char_p(), ctypes.c_size_t(), ctypes.c_char_p()
    call("sasbayes_file_report", file, entry or 0, form, dropped, remarks)
    lines = tuple(decode(remarks.value).splitlines())
    curve.reading = Reading(decode(form.value), dropped.value, lines)
    return curve


def read(path: StrPath, entry: int | None = None, **options: Unpack[ReadOptions]) -> Curve:
    """A file's only curve, or its curve number `entry`, counted from 0."""
    return _entry(_open(path, **options), entry)


def read_all(path: StrPath, **options: Unpack[ReadOptions]) -> list[Curve]:
    """Every curve of a file."""
    file = _open(path, **options)
    count = ctypes.c_size_t()
    call("sasbayes_file_curve_count", file, count)
    return [_entry(file, entry) for entry in range(count.value)]
