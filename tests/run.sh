#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests. Arguments go to CTest, as in
# `tests/run.sh -L python`. SASBAYES_DATA_DIR names the folder of public measured curves, if any.
set -euo pipefail
# shellcheck source=cmake/provision.sh
source "$(dirname "${BASH_SOURCE[0]}")/../cmake/provision.sh"

install_packages "${test_packages[@]}"
create_venv
export PATH=$venv/bin:$PATH

options=(-DSASBAYES_BUILD_TESTS=ON -DPython3_EXECUTABLE="$venv/bin/python")
if [[ -n ${SASBAYES_DATA_DIR:-} ]]; then
    options+=(-DSASBAYES_DATA_DIR="$(realpath --canonicalize-existing "$SASBAYES_DATA_DIR")")
fi

# The downloads run beside the compiler. CMake runs again afterwards, to find what they brought.
install_python_requirements python &
python_download=$!
install_julia &
julia_download=$!
cmake -S "$root" -B "$build" "${options[@]}"
cmake --build "$build"
wait $python_download
wait $julia_download || echo "Julia could not be installed: its tests will be skipped." >&2
cmake -S "$root" -B "$build" --log-level=WARNING

ctest --test-dir "$build" --output-on-failure --no-tests=error "$@"
