"""Runs the fenced blocks of one Markdown page, as README.md in this folder describes.

Usage: run_page.py PAGE PREFIX LIBRARY_FOLDER
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
import types
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SKIPPED = 77

FENCE = re.compile(
    r"(?:^ *<!-- (?P<directive>file|run by): (?P<argument>\S+) -->\n+)?"
    r"^ *(?P<fence>`{3,}|~{3,})(?P<tag>.*)\n(?P<code>(?:.*\n)*?) *(?P=fence) *$",
    re.MULTILINE,
)

LINK_AND_RUN = "$(pkg-config --cflags --libs sasbayes_io) -lm -pthread -o snippet && ./snippet"
FORTRAN_MODULE = "$(pkg-config --variable=fortran_sources sasbayes_io)"
# For each tag, the file that a block is saved as and the command that runs it.
LANGUAGES = {
    "sh": ("snippet.sh", "bash -e -o pipefail snippet.sh"),
    "c": ("snippet.c", f"cc -std=c99 -Wall -Werror snippet.c {LINK_AND_RUN}"),
    "cpp": ("snippet.cpp", f"c++ -std=c++17 -Wall -Werror snippet.cpp {LINK_AND_RUN}"),
    "fortran": ("snippet.f90", f"gfortran {FORTRAN_MODULE} snippet.f90 {LINK_AND_RUN}"),
    "julia": ("snippet.jl", "julia --startup-file=no snippet.jl"),
}


@dataclass
class Block:
    line: int
    tag: str
    code: str
    directive: str | None
    argument: str | None


def read_blocks(page):
    text = page.read_text(encoding="utf-8")
    return [
        Block(
            line=text.count("\n", 0, match.start("code")),
            tag=match["tag"].strip(),
            code=textwrap.dedent(match["code"]),
            directive=match["directive"],
            argument=match["argument"],
        )
        for match in FENCE.finditer(text)
    ]


def join_julia(blocks):
    """Moves the code of all Julia blocks into the last, because Julia is slow to start."""
    julia = [block for block in blocks if block.tag == "julia" and not block.directive]
    if julia:
        julia[-1].code = "".join(block.code for block in julia)
    return [block for block in blocks if block not in julia[:-1]]


def use_installation(prefix, libraries):
    search_paths = {
        "PATH": f"{prefix}/bin{os.pathsep}{Path(sys.executable).parent}",
        "CMAKE_PREFIX_PATH": prefix,
        "PKG_CONFIG_PATH": libraries / "pkgconfig",
        "LD_LIBRARY_PATH": libraries,
        "PYTHONPATH": ROOT / "bindings" / "python",
    }
    for name, folder in search_paths.items():
        os.environ[name] = os.pathsep.join(filter(None, [str(folder), os.environ.get(name)]))
    sys.path.insert(0, str(search_paths["PYTHONPATH"]))
    os.environ.update(SASBAYES_LIBRARY_DIR=str(libraries), MPLBACKEND="agg")
    # The empty entries stand for Julia's defaults.
    os.environ["JULIA_LOAD_PATH"] = f"{prefix}/share/sasbayes/julia{os.pathsep}"
    os.environ["JULIA_DEPOT_PATH"] = f"{prefix}/depot{os.pathsep}"


def run_block(block, page, python_module):
    """Raises unless the block works. Returns False if its toolchain is missing."""
    if block.directive == "file":
        Path(block.argument).parent.mkdir(parents=True, exist_ok=True)
        Path(block.argument).write_text(block.code, encoding="utf-8")
    elif block.directive == "run by":
        (ROOT / block.argument).stat()
    elif block.tag == "python":
        # The blank lines make a traceback give the page's line numbers.
        exec(compile("\n" * block.line + block.code, page, "exec"), vars(python_module))
    elif block.tag in LANGUAGES:
        file, command = LANGUAGES[block.tag]
        if not shutil.which(command.split()[0]):
            return False
        Path(file).write_text(block.code, encoding="utf-8")
        subprocess.run(["bash", "-c", command], stdin=subprocess.DEVNULL, check=True)
    elif block.tag not in ("text", "json"):
        raise ValueError(f"no rule for a block tagged '{block.tag}': see tests/docs/README.md")
    return True


def main(page, prefix, libraries):
    use_installation(prefix, libraries)
    # Registered, so that what the page defines can be pickled.
    python_module = sys.modules["page"] = types.ModuleType("page")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        shutil.copytree(ROOT / "examples", "examples")
        for block in join_julia(read_blocks(page)):
            print(f"---- {page.name}:{block.line} ({block.tag})", flush=True)
            if not run_block(block, page, python_module):
                print(f"The toolchain for {block.tag} is not installed.")
                return SKIPPED
    return 0


if __name__ == "__main__":
    sys.exit(main(*(Path(argument).resolve() for argument in sys.argv[1:])))
