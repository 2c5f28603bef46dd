#!/usr/bin/env bash
# Builds the fuzzers with clang and runs them in turn, under AddressSanitizer and UBSan.
#   tests/fuzz/run.sh [SECONDS [TARGET]...]     default: 600 seconds for each of the four targets
# An input that fails is kept in build-fuzz/, and `build-fuzz/bin/fuzz_TARGET FILE` runs it again.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]})) || targets=(text expression prior result)

CC=clang CXX=clang++ cmake -S . -B build-fuzz -DCMAKE_BUILD_TYPE=None --log-level=WARNING
for target in "${targets[@]}"; do
    cmake --build build-fuzz --target "fuzz_$target"
    mkdir -p "build-fuzz/corpus/$target"
    seeds=tests/fuzz/seeds/$target
    [[ $target != result ]] || seeds=tests/api/stored
    "build-fuzz/bin/fuzz_$target" -max_total_time="$seconds" -timeout=10 -max_len=32768 \
        -print_final_stats=1 -artifact_prefix="build-fuzz/$target-" \
        "build-fuzz/corpus/$target" "$seeds"
done
