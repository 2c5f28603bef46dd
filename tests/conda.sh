#!/usr/bin/env bash
# Shows that environment.yml alone is enough: builds and installs the project in a new environment,
# runs the example and then some of the tests. Needs micromamba.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
environment=$PWD/build-conda/environment
inside() { micromamba run --prefix "$environment" "$@"; }

[[ -d $environment ]] || micromamba create --quiet --yes --prefix "$environment" --file environment.yml
inside cmake --preset conda -DSASBAYES_BUILD_TESTS=ON -DSASBAYES_UNITY=ON
inside cmake --build --preset conda --target sasbayes_cli
inside cmake --install build-conda
inside sasbayes select examples/two_populations.dat -m '1..4*sphere'

# Of the machine's own libraries, only glibc may be loaded.
if ldd "$environment/bin/sasbayes" | grep ' => ' | grep --invert-match --fixed-strings "$environment" |
    grep --invert-match --extended-regexp 'lib(c|m|dl|pthread|rt|resolv)\.so'; then
    echo "These libraries come from outside the environment." >&2
    exit 1
fi

# The libraries' versions matter most to the readers and to the numbers.
tests=(io_nexus io_text io_xml selection_reference vector_math)
inside cmake --build --preset conda --target "${tests[@]/#/test_}"
for test in "${tests[@]}"; do
    inside "build-conda/tests/bin/test_$test"
done
