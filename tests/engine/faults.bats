#!/usr/bin/env bats
# Runtimes, compilers and machines that misbehave.

load engine

setup_file() {
    need_toolchain clang-19
    need_command jq
}

# Usage: probe_faulted FAULTS OPTION...
probe_faulted() {
    local fault_options
    set_fault_options
    ulimit -c unlimited 2>/dev/null || true
    TEST_FAULTS=$1 probe_few --format json "${fault_options[@]}" "${@:2}"
}

# Usage: assert_only_lock_unknown REASON
assert_only_lock_unknown() {
    assert_status 0
    assert_equal "$(probe_field test_lock_kind_wrong verdict)" unknown
    assert_contains "$(probe_field test_lock_kind_wrong reason)" "$1"
    assert_equal "$(probe_field num_devices_wrong verdict)" present
    assert_equal "$(probe_field parallel_invoker_wrong verdict)" absent
    assert_nothing_left
    assert_silent ls -A
}

@test "a scenario that hangs" {
    run probe_faulted lock_hangs --timeout 2
    assert_only_lock_unknown "timed out after 2 s"
}

@test "a scenario that crashes" {
    run probe_faulted lock_crashes
    assert_only_lock_unknown "Segmentation fault"
}

@test "a scenario that floods its output, or the log" {
    run probe_faulted lock_floods_output
    assert_only_lock_unknown "printed more than 16 MiB"
    run probe_faulted lock_floods_events
    assert_only_lock_unknown "the log is full"
}

@test "a scenario that does not compile" {
    cp -R "$SOURCE_DIR/probes" "$BATS_TEST_TMPDIR"
    chmod -R u+w "$BATS_TEST_TMPDIR/probes"
    sed -i 's/omp_lock_t lock;/no_such_type lock;/' "$BATS_TEST_TMPDIR/probes/host/test_lock.c"
    OMPT_PROBE_SOURCES=$BATS_TEST_TMPDIR run probe_few --format json
    assert_only_lock_unknown "does not compile: probes/host/test_lock.c:"
}

@test "a compiler that crashes on one scenario, and names no file" {
    write_script "$BATS_TEST_TMPDIR/cc" <<'END'
for argument; do
    case $argument in *.c) grep -q test_lock.c "$argument" && kill -ABRT $$ ;; esac
done
exec clang-19 "$@"
END
    run probe_few --format json --cc "$BATS_TEST_TMPDIR/cc"
    assert_only_lock_unknown "does not compile: it was killed by signal 6"
}

@test "a symbol that the runtime lacks is named, and stops only what needs it" {
    need_toolchain libomp-18
    run probe_few --only ordered_events_broken --format json --runtime "$(toolchain_path libomp-18)"
    assert_equal "$(json_field '.probes[] | select(.verdict == "unknown") | .id + ": " + .reason')" \
        "ordered_events_broken: the runtime lacks the symbol __kmpc_dispatch_deinit"
}

@test "a runtime that hangs in every scenario is given up early" {
    run probe_faulted always_hangs --only host --timeout 0.5 --jobs 2
    # What an earlier shape showed before the hang at exit still counts.
    assert_equal "$(json_field '[.probes[].verdict] - ["present"] | unique[]')" unknown
    assert_contains "not run, because the runtime hung"
    run probe_faulted always_hangs --only host --timeout 0.5 --jobs 2 --verbose -o /dev/null
    (($(grep -c '/host-1 [a-z_]*$' <<<"$output") <= 4))
    assert_nothing_left
}

@test "children that a runtime leaves are ended, also in another session" {
    run probe_faulted leaves_children
    assert_equal "$(probe_field test_lock_kind_wrong verdict)" absent
    assert_nothing_left
}

@test "only those are signalled where waitid takes process 0 for any child, as under gVisor" {
    need_command setsid
    clang-19 -shared -fPIC -x c - -o any-child.so <<'END'
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
int waitid(idtype_t type, id_t id, siginfo_t *info, int options)
{
    return syscall(SYS_waitid, type == P_PID && id == 0 ? P_ALL : type, id, info, options, NULL);
}
END
    # In a session of its own, a signal to its process group does not reach the tests.
    write_script alone <<<"LD_PRELOAD='$PWD/any-child.so' exec setsid -w '$OMPT_PROBE_BIN' \"\$@\""
    OMPT_PROBE_BIN=./alone run probe_faulted leaves_children
    assert_status 0
    assert_equal "$(probe_field test_lock_kind_wrong verdict)" absent
    assert_nothing_left
}

@test "a tool that is never initialized measures nothing" {
    run --separate-stderr probe_faulted tool_never_initialized
    assert_status 3
    assert_contains "$(json_field .reason)" "never the tool's initializer"
}

# without-callbacks.txt names those that register callbacks, and judge something else.
@test "no probe that waits for callbacks is absent when none is dispatched" {
    local measured id
    measure_setting "clang-19 faults=all_callbacks_silent"
    for id in $(verdicts_of "$measured" | awk '$2 == "absent" { print $1 }'); do
        "$OMPT_PROBE_BIN" --explain "$id" --from "$measured" >explanation
        ! grep -q '^Callbacks' explanation || echo "$id"
    done | sort >absent
    assert_silent comm -23 absent <(sort "$BATS_TEST_DIRNAME/without-callbacks.txt")
}

@test "a compiler that hangs" {
    write_script cc <<<'sleep 1000 & wait'
    assert_refused "was stopped: it did not end within" probe_few --cc ./cc --timeout 0.1
    assert_nothing_left
}

@test "a compiler that only fails is a finding with its message" {
    run probe_few --cflags --no-such-flag
    assert_status 3
    assert_matches "No OMPT tool could be started: .*--no-such-flag"
}

# Usage: with_temporary_mount OPTIONS COMMAND...
with_temporary_mount() {
    # shellcheck disable=SC2016 # for the inner shell
    unshare -rm sh -c 'mount -t tmpfs -o "$0" none "$TMPDIR" || exit 99
        "$@"; status=$?; ls -A "$TMPDIR"; exit $status' "$@"
}

@test "a full disk, and a noexec temporary folder" {
    with_temporary_mount size=4k true || skip "cannot mount a tmpfs in a namespace here"
    local size report=("$OMPT_PROBE_BIN" --report --cc clang-19 --only "$FEW")
    for size in 4k 40k 80k; do
        assert_refused "No space left" with_temporary_mount size=$size "${report[@]}"
    done
    assert_refused "noexec; set TMPDIR" with_temporary_mount noexec "${report[@]}"
    TMPDIR=/nonexistent assert_refused "cannot make a temporary folder" "${report[@]}"
}

@test "SIGINT and SIGTERM end everything, and leave the output as it was" {
    local signal process status fault_options
    set_fault_options
    echo precious >kept
    for signal in INT TERM; do
        TEST_FAULTS=lock_hangs env --default-signal=INT "$OMPT_PROBE_BIN" --report --cc clang-19 \
            --only test_lock_kind_wrong "${fault_options[@]}" --timeout 100 -v -o kept 2>errors 3>&- &
        process=$!
        until grep -q 'host-1 test_lock' errors; do
            kill -0 "$process"
            sleep 0.05
        done
        kill "-$signal" "$process"
        status=0
        wait "$process" || status=$?
        assert_equal "$status" $((128 + $(kill -l "$signal")))
        assert_contains "$(tail -n 1 errors)" "stopped by a signal"
        assert_equal "$(<kept)" precious
        assert_equal "$(ls -A)" $'errors\nkept'
        assert_nothing_left
        rm errors
    done
}

@test "eight runs at once in one folder write one whole output" {
    local processes=() process
    for _ in {1..8}; do
        probe_few --format header -o config.h --timeout 60 3>&- &
        processes+=($!)
    done
    for process in "${processes[@]}"; do
        wait "$process"
    done
    assert_equal "$(<config.h)" "$(probe_few --format header)"
    assert_equal "$(ls -A)" config.h
    assert_nothing_left
}
