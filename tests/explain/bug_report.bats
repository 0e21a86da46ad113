#!/usr/bin/env bats
# --reproducer --format markdown: a program as a maintainer would write it, and what it shows.

load ../support/common
load ../verdicts/verdicts

setup() {
    need_toolchain clang-19 gcc libomp-16 libomp-19 libomp-23
    cd "$BATS_TEST_TMPDIR" || return 1
}

# Usage: block LANGUAGE FILE. Prints the fenced blocks of that language.
block() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$2"
}

# Usage: write_report ID OPTION... Leaves ID.md and its program, ID.c.
write_report() {
    "$OMPT_PROBE_BIN" --reproducer "$@" --format markdown -o "$1.md"
    block c "$1.md" >"$1.c"
}

# Usage: follow_report ID OPTION... Does what its reader would, and sets `output`.
follow_report() {
    write_report "$@"
    run sh -ec "$(block sh "$1.md")"
}

# Usage: observed ID
observed() {
    grep -A 2 '^| Expected | Observed |$' "$1.md" | sed -n '3s/.* | \(.*\) |$/\1/p'
}

@test "a report has the versions, the section and both values, and its lines show the bug" {
    follow_report single_end_missing --cc gcc --runtime "$(toolchain_path libomp-23)"
    assert_status 0
    assert_contains "work endpoint=ompt_scope_begin kind=ompt_work_single_executor"
    refute_contains "work endpoint=ompt_scope_end kind=ompt_work_single_executor"
    output=$(<single_end_missing.md)
    assert_matches '^# \[OMPT\] The thread that executes single'
    assert_matches '^\| Runtime \| LLVM 23'
    assert_matches '^OpenMP 6.0, 13.1'
    assert_matches '^\| work end kind=single_executor .*\| none'
}

@test "the program registers only the callbacks in question, and shows a fix as well" {
    local fixed
    follow_report test_lock_kind_wrong --cc clang-19 --runtime "$(toolchain_path libomp-16)"
    assert_contains "mutex_acquire kind=ompt_mutex_lock"
    refute_contains "kind=ompt_mutex_test_lock"
    assert_equal "$(observed test_lock_kind_wrong)" "mutex_acquire kind=ompt_mutex_lock (thread 0)"
    assert_equal "$(grep -o 'ompt_callback_[a-z_]*,' test_lock_kind_wrong.c | xargs)" \
        "ompt_callback_mutex_acquire, ompt_callback_mutex_acquired,"
    fixed=$(toolchain_path libomp-23)
    LD_PRELOAD=$fixed run ./test_lock_kind_wrong
    assert_contains "mutex_acquire kind=ompt_mutex_test_lock"
}

@test "a sound runtime gets no report" {
    run "$OMPT_PROBE_BIN" --reproducer test_lock_kind_wrong --cc clang-19 --format markdown
    assert_status 2
    assert_contains "test_lock_kind_wrong is absent with this compiler and runtime"
    refute_contains '```'
}

@test "a state is named, and a crash has the runtime's message and a backtrace" {
    need_command addr2line
    write_report serial_state_wrong --cc clang-19
    assert_contains "$(observed serial_state_wrong)" ompt_state_work_parallel
    write_report taskwait_depend_aborts --cc clang-19
    assert_contains "$(observed taskwait_depend_aborts)" "Assertion failure at kmp_taskdeps.cpp"
    output=$(block text taskwait_depend_aborts.md)
    assert_matches '^#[0-9]+ +__kmpc_omp_taskwait_deps_51 in libomp'
    local line
    line=$(sed -n 's/^#.* at taskwait_depend_aborts\.c://p' <<<"$output" | head -n 1)
    assert_contains "$(sed -n "${line}p" taskwait_depend_aborts.c)" "#pragma omp task"
}

@test "the program builds with a header that is older than its enumerators" {
    need_toolchain libomp-9
    follow_report single_end_missing --cc gcc --runtime "$(toolchain_path libomp-9)"
    assert_status 0
    assert_contains "$(<single_end_missing.c)" "#define ompt_work_loop_static 10"
}

# Usage: write_reports LIST OPTION... Leaves ID.md and ID.c for each bug that has none yet.
write_reports() {
    local report
    OMPT_PROBE_SOURCES=$SOURCE_DIR "$BUILD_DIR/tests/explain/write_reports" --reproducer "$@"
    for report in *.md; do
        [[ -e ${report%.md}.c ]] || block c "$report" >"${report%.md}.c"
    done
}

@test "a device bug has a short program, whose lines show it and leave no device image behind" {
    gcc -shared -fPIC "$SOURCE_DIR/tests/support/no_litter.c" -o no_litter.so
    write_report delete_size_zero --cc clang-19 --offload host
    run sh -ec "$(block sh delete_size_zero.md | sed '$s|^|LD_PRELOAD=./no_litter.so |')"
    assert_matches 'target_data_op kind=ompt_target_data_delete .*bytes=0$'
    refute_grep -E 'ompt_get_target_info\(|===== The judge' delete_size_zero.c
    need_command strace
    strace -f -e trace=openat -o opened "$OMPT_PROBE_BIN" --reproducer delete_size_zero \
        --cc clang-19 --offload host --format markdown >/dev/null
    run -0 grep -o '/tmp/tmpfile_[^"]*' opened
    run ! ls "${lines[@]}"
    refute_grep '^/tmp' <<<"$output"
}

# Usage: write_faulted_reports FAULTS LIST
write_faulted_reports() {
    local library
    library=$(fault_library)
    TEST_FAULTS=$1 write_reports "$2" --offload host --timeout "${SCENARIO_TIMEOUT:-30}" --cc \
        "clang-19 -Dompt_start_tool=faulted_start_tool -Wl,--no-as-needed,$library,-rpath,${library%/*}"
}

@test "each bug of device tracing has a short program that shows it on the simulated device" {
    local faults=trace_thread_zero,trace_kernel_id_reused,trace_time_zero,trace_lacks_pause_trace
    faults+=,trace_empty_hand_back,trace_null_buffer_used,trace_completion_names_zero
    for faults in $faults trace_data_end_dropped trace_flush_repeats,trace_stop_discards \
        trace_flush_keeps_last trace_null_records; do
        write_faulted_reports "device_tracing,$faults" tracing
    done
    SCENARIO_TIMEOUT=3 write_faulted_reports device_tracing,trace_stop_blocks trace_flush_hangs
    write_reports trace_unsupported --cc clang-19 --offload host
    assert_equal "$(printf '%s\n' *.md)" \
        "$("$OMPT_PROBE_BIN" --list --only tracing | awk '{ print $1 ".md" }' | sort)"
    refute_grep -l '===== The judge' ./*.c
    assert_silent clang-19 -fopenmp -Wall -fsyntax-only ./*.c
    assert_matches "$(observed trace_thread_id_zero)" '^record_data_op .*thread_id=0 '
    assert_matches "$(observed trace_times_invalid)" '^record_data_op .* time=0 '
}

@test "a bug in one form on one device has a short program that runs there" {
    TEST_MUTATION='target_emi device=3 kind=2 drop' write_faulted_reports mutation target_events_wrong
    refute_grep '===== The judge' target_events_wrong.c
    assert_contains "$(block sh target_events_wrong.md)" OMP_DEFAULT_DEVICE=3
    assert_equal "$(observed target_events_wrong)" "target (enter_data) is missing (on device 3)"
}

# A race that the probe saw may not come again in its program.
@test "each bug has a program of plain C that shows it, without warnings from clang or GCC" {
    need_toolchain clang-15 libomp-9
    local setting report header
    for setting in 'clang-19 19' 'gcc 19' 'clang-19 16' 'clang-15 9' 'gcc 23'; do
        write_reports host --cc "${setting% *}" --runtime "$(toolchain_path "libomp-${setting#* }")"
    done
    write_reports target --cc clang-19 --offload host
    rm -f {worker_league_flags_stale,cancelled_worker_end_missing}.{md,c}
    (($(find . -name '*.md' | wc -l) >= 120)) || fail "too few bugs:" ./*.md
    for report in *.md; do
        [[ -n $(observed "${report%.md}") ]] || fail "$report has nothing observed"
    done
    refute_grep -l 'did not show' ./*.md
    refute_grep -l '===== The judge' ./*.c
    refute_grep -E 'tool_data [*a-z]+[,;)]$|struct tool_|EVENT_|INNER|ompt-probe' ./*.c
    refute_grep -Pn '^(?!.*\bfor \(|\s*(/?\*|#|//))[^"]*;[^"]*;|.{121}' ./*.c
    assert_silent clang-19 -fopenmp -fopenmp-version=51 -Wall -fsyntax-only ./*.c
    header=$(toolchain_path libomp-23)
    assert_silent gcc -fopenmp -Wall -S -idirafter "${header%/*}/../include" ./*.c
}

# No runtime here has some of the bugs, and any form of a sweep may fail on another.
@test "each run, and each form of a sweep, makes a program without warnings" {
    local header runtime
    header=$(toolchain_path libomp-23)
    "$BUILD_DIR/tests/explain/write_programs" "${header%/*}/../include/omp-tools.h"
    [[ -f test_lock_0.c && -f sweep_loops_9.c ]]
    assert_silent clang-19 -fopenmp -fopenmp-version=51 -Wall -fsyntax-only ./*.c
    refute_grep -lE 'offer_samples|take_sample|ask_runtime' sweep_*.c

    # A judge reads the message of an error directive.
    runtime=$(toolchain_path libomp-19)
    clang-19 -fopenmp -fopenmp-version=51 error_directive_0.c -o warns "-Wl,-rpath,${runtime%/*}"
    run ./warns
    assert_matches '^0 error kind=ompt_warning name="only a probe"'
}

@test "a comment in a user's scenario costs it no line, and the judge's count is observed" {
    mkdir own
    cat >own/commented.c <<'END'
#include "probe.h"
#ifdef PROBE_SCENARIO
SCENARIO(commented)
{
    int value = 1;
    value++; // for the judge
#pragma omp parallel num_threads(1)
    note("value", value);
}
#else
RUN(commented);
PROBE(value_wrong, .runs = {&run_commented}, .summary = "A test.")
{
    expect_count(log, 2, EVENT(note));
}
#endif
END
    follow_report value_wrong --probe-dir own --cc clang-19
    assert_contains 'note name="value" value=2'
    assert_equal "$(observed value_wrong)" "only 1"
    assert_contains "$(<value_wrong.c)" "value++; // for the judge"
}

@test "the self-judging reproducer's own build line shows a bug of GCC's code" {
    local options
    for options in '' '--cc gcc' "--cc gcc --runtime $(toolchain_path libomp-23)"; do
        # shellcheck disable=SC2086 # several words
        "$OMPT_PROBE_BIN" --reproducer single_end_missing $options -o single_end_missing.c
        sh -c "$(sed -n 's/^ \* Build: *//p' single_end_missing.c)"
        assert_matches "$(./single_end_missing | tail -n 1)" 'present$'
    done
    assert_contains "$(ldd single_end_missing)" libomp-23
}
