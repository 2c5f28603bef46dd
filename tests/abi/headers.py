"""What the public headers declare."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBRARIES = ("sasbayes", "sasbayes_io")


def read_header(library, folder=ROOT / "include"):
    """A library's header, without its comments."""
    text = (folder / f"{library}.h").read_text(encoding="utf-8")
    return re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)


def prototypes(header):
    return re.findall(r"^SASBAYES_\w*API\s+([^;]+);", header, re.MULTILINE)


def functions(header):
    return {re.search(r"(\w+)\(", prototype)[1] for prototype in prototypes(header)}


def constants(header):
    """The numbers that callers compile in. Only the minor version and the patch level may move."""
    names = re.findall(r"\b(SASBAYES_\w+)(?: =)? -?\d", header)
    return sorted(set(names) - {"SASBAYES_VERSION_MINOR", "SASBAYES_VERSION_PATCH"})
