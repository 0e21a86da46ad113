#!/usr/bin/env bats
# Building on one node and running on another.

load ../support/common
load adoption

setup_file() {
    need_toolchain clang-19 libomp-16
    export BUNDLE=$BATS_FILE_TMPDIR/bundle
    quietly "$OMPT_PROBE_BIN" --build "$BUNDLE" --cc clang-19 --only "$LOCK"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cp -R "$BUNDLE" "moved bundle"
}

# Usage: assert_judged VERDICT
assert_judged() {
    run "$OMPT_PROBE_BIN" --report --from "moved bundle" --format results
    assert_contains "probe $LOCK $1 "
}

@test "a moved bundle runs with no compiler, no HOME and no sources, on either runtime" {
    assert_judged unknown
    cp "$OMPT_PROBE_BIN" alone
    quietly env -i PATH=/nowhere ./alone --run "moved bundle"
    assert_judged absent
    quietly env -i PATH=/nowhere ./alone --run "moved bundle" --runtime "$(toolchain_path libomp-16)"
    assert_judged present
}

@test "time in the queue counts against no timeout" {
    # shellcheck disable=SC2016
    quietly "$OMPT_PROBE_BIN" --run "moved bundle" --timeout 2 \
        --launcher 'sh -c '\''sleep 3; exec "$@"'\'' queue'
    assert_judged absent
}

@test "a launcher that fails gives unknown with its message, and never older logs" {
    quietly "$OMPT_PROBE_BIN" --run "moved bundle"
    run "$OMPT_PROBE_BIN" --run "moved bundle" --launcher "sh -c 'echo error: no nodes; exit 1'"
    assert_status 3
    assert_contains "the launcher did not run the bundle: error: no nodes"
    assert_judged unknown
    run "$OMPT_PROBE_BIN" --run "moved bundle" --launcher no-such-launcher
    assert_status 2
}

@test "a real mpirun, with one rank or two, gives the results of a direct run" {
    need_command mpirun
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_btl=self \
        OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_plm=isolated
    "$OMPT_PROBE_BIN" --report --cc clang-19 --only "$LOCK" --format header -o direct.h
    "$OMPT_PROBE_BIN" --report --cc clang-19 --only "$LOCK" --format header -o launched.h \
        --launcher 'mpirun --oversubscribe -n 1'
    cmp direct.h launched.h
    assert_equal "$(ls -A)" $'direct.h\nlaunched.h\nmoved bundle'
    quietly "$OMPT_PROBE_BIN" --run "moved bundle" --launcher 'mpirun --oversubscribe -n 2'
    assert_judged absent
}
