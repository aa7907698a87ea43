# shellcheck shell=bash
# Runs the libFuzzer targets of tests/fuzz. What they learn and what breaks them is kept in
# build/fuzzing/.

# fuzz_one NAME OPTION...
fuzz_one() {
    local name=$1 log=$BUILD/logs/$1.log
    if ! "$BUILD/fuzz/fuzz_$name" -artifact_prefix="$BUILD/findings/$name-" -max_len=16384 \
        -len_control=20 -timeout=60 -print_final_stats=1 "${@:2}" "tests/fuzz/seeds/$name" >"$log" 2>&1; then
        tail -n 60 "$log" >&2
        fail "fuzzing $name found a fault; its input is in $BUILD/findings"
    fi
    echo "$name: no fault in $(sed -n 's/^stat::number_of_executed_units: *//p' "$log") inputs"
}

# fuzz [--seconds N] [NAME]...
fuzz() {
    local seconds="" names name scratch
    if [[ ${1:-} == --seconds ]]; then
        [[ ${2:-} =~ ^[1-9][0-9]*$ ]] || fail "--seconds needs a whole number"
        seconds=$2
        shift 2
    fi
    names=("$@")
    ((${#names[@]})) || mapfile -t names < <(ls tests/fuzz/seeds)
    for name in "${names[@]}"; do
        [[ -d tests/fuzz/seeds/$name ]] || fail "there is no fuzz target '$name'; see tests/fuzz"
    done

    BUILD=$BUILD/fuzzing
    CC=clang CXX=clang++ KERBSIDE_SANITIZE=fuzzer-no-link,address,undefined build fuzzers
    mkdir -p "$BUILD/logs" "$BUILD/findings"
    for name in "${names[@]}"; do
        if [[ -n $seconds ]]; then
            mkdir -p "$BUILD/corpus/$name"
            fuzz_one "$name" -max_total_time="$seconds" "$BUILD/corpus/$name"
        else
            # From the seeds alone and with a fixed seed, so that a failure can be had again.
            scratch=$BUILD/brief
            rm -rf "$scratch" && mkdir "$scratch"
            fuzz_one "$name" -seed=1 -runs=1000 "$scratch"
        fi
    done
}
