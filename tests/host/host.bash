# shellcheck shell=bash
# What the tests of the host probes share.

load ../support/common
load ../verdicts/verdicts

# Usage: assert_fault_changes FAULTS <<<"ID VERDICT". No other host probe changes.
assert_fault_changes() {
    assert_changes_only host "clang-19 libomp-19" "clang-19 libomp-19 faults=$1"
}

# Usage: results_on COMPILER RELEASE [COMMAND...]. Prints the host probes' results for that
# compiler's code on that libomp, with the measurement started through COMMAND.
results_on() {
    local bundle=$BATS_TEST_TMPDIR/bundle-$1
    if [[ ! -d $bundle ]]; then
        cp -R "$(shared_bundle "$1" libomp-19)" "$bundle" || return 1
    fi
    "${@:3}" "$OMPT_PROBE_BIN" --run "$bundle" --only host --timeout 30 \
        --runtime "$(toolchain_path "libomp-$2")" >/dev/null || return 1
    "$OMPT_PROBE_BIN" --report --from "$bundle" --only host --format results
}
