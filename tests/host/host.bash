# shellcheck shell=bash
# What the tests of the probes on worksharing, barriers, dispatch and shutdown share.

load ../support/common
load ../verdicts/verdicts

# Prints the ids of the probes in the files that all.c includes itself, as a list for --only.
host_probes() {
    local files
    mapfile -t files < <(sed -n 's/^#include "\(.*\.c\)"$/\1/p' "$SOURCE_DIR/probes/host/all.c")
    (cd "$SOURCE_DIR/probes/host" && sed -n 's/^PROBE(\([a-z_]*\),.*/\1/p' "${files[@]}") |
        paste -sd,
}

# Usage: results_on COMPILER RELEASE [COMMAND...]. Prints the results of these probes for that
# compiler's code on that libomp, with the measurement started through COMMAND.
results_on() {
    local bundle=$BATS_TEST_TMPDIR/bundle-$1
    if [[ ! -d $bundle ]]; then
        cp -R "$(shared_bundle "$1" libomp-19)" "$bundle" || return 1
    fi
    "${@:3}" "$OMPT_PROBE_BIN" --run "$bundle" --only "${HOST_PROBES:?}" --timeout 30 \
        --runtime "$(toolchain_path "libomp-$2")" >/dev/null || return 1
    "$OMPT_PROBE_BIN" --report --from "$bundle" --only "$HOST_PROBES" --format results
}

setup_file() {
    HOST_PROBES=$(host_probes)
    export HOST_PROBES
}
