# shellcheck shell=bash
# What the tests of --trace share. Each test runs in its own temporary folder.

TRACE_SOURCES=$SOURCE_DIR/tests/trace

# Usage: build_with_clang NAME OUTPUT ARGUMENT... The program runs on that clang's own runtimes.
build_with_clang() {
    local clang
    clang=$(toolchain_path "$1")
    "$clang" -fopenmp "${@:3}" -o "$2" "-Wl,-rpath,$("$clang" -print-resource-dir)/../.."
}

# Sets PROGRAM to program.c, built by clang 19 with debug information.
build_program() {
    need_toolchain clang-19
    need_command jq
    export PROGRAM=$BATS_FILE_TMPDIR/program
    build_with_clang clang-19 "$PROGRAM" -g "$TRACE_SOURCES/program.c" -ldl
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return 1
    # Waiting threads must not spin on a small machine.
    export OMP_WAIT_POLICY=passive
}

trace() {
    "$OMPT_PROBE_BIN" --trace "$@"
}

# Usage: trace_json ARGUMENT... Writes trace.jsonl.
trace_json() {
    trace --format jsonl -o trace.jsonl "$@"
}

# Usage: query FILTER, which gets all lines of trace.jsonl as one array.
query() {
    jq --slurp --raw-output --compact-output "$1" trace.jsonl
}

# Usage: await COMMAND... Tries for a minute.
await() {
    local tries
    for ((tries = 0; tries < 1200; tries++)); do
        "$@" && return 0
        sleep 0.05
    done
    fail "never came true: $*"
}

# libomp leaves this file when its process is killed.
remove_litter_of() {
    rm -f "/dev/shm/__KMP_REGISTERED_LIB_$1_$UID"
}
