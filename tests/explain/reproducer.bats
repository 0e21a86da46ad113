#!/usr/bin/env bats
# --reproducer: each file builds alone, and agrees with the engine.

load ../support/common
load ../verdicts/verdicts

WARNINGS=(-Wall -Wextra -Werror)

setup() {
    cd "$BATS_TEST_TMPDIR" || return 1
}

# Usage: verdict_of COMMAND... Prints the last word.
verdict_of() {
    local printed
    printed=$("$@" </dev/null) || return 1
    printf '%s\n' "${printed##*[[:space:]]}"
}

# Usage: assert_agreement FROM LIST [COMMAND...], with the programs in this folder.
assert_agreement() {
    local id expected
    expected=$("$OMPT_PROBE_BIN" --report --from "$1" --only "$2" --format results |
        awk '$1 == "probe" { print $2, $3 }')
    [[ -n $expected ]]
    assert_equal "$(while read -r id _; do
        echo "$id $(verdict_of "${@:3}" "./$id")"
    done <<<"$expected")" "$expected"
}

# Usage: run_build_line FILE
run_build_line() {
    sh -c "$(sed -n 's/^ \* Build: *//p' "$1")"
}

# Every eighth and the unusual ones, or all with EVERY=1.
@test "host reproducers build without warnings, and agree on libomp 16 and 23" {
    local id ids release measured library flags=(-fopenmp -fopenmp-version=51 "${WARNINGS[@]}")
    need_toolchain clang-15 libomp-16 libomp-23
    ids=$("$OMPT_PROBE_BIN" --list --only host | awk -v every="${EVERY:-8}" '!/^sampled/ &&
        (NR % every == 0 || /^(tail_call|tool_libraries|taskwait_depend_aborts)/) { print $1 }')
    for id in $ids; do
        # With no compiler to find, nothing is measured.
        PATH=/nowhere "$OMPT_PROBE_BIN" --reproducer "$id" -o "$id.c"
        # shellcheck disable=SC2046 # the flag or nothing
        clang-15 "${flags[@]}" $(grep -m 1 'Build:' "$id.c" | grep -o -e ' -O2 ') -c "$id.c"
        clang-15 "$id.o" -o "$id" "$(toolchain_path libomp-16)" -ldl
    done
    for release in libomp-16 libomp-23; do
        measure_setting "clang-15 $release" "$ids"
        library=$(toolchain_path $release)
        assert_agreement "$measured" "$ids" env LD_LIBRARY_PATH="${library%/*}"
    done
}

@test "a reproducer that needs optimized code gives no verdict without it" {
    need_toolchain clang-19
    "$OMPT_PROBE_BIN" --reproducer tail_call_codeptr_in_runtime | clang-19 -fopenmp -x c - -o plain
    assert_equal "$(verdict_of ./plain)" unknown
}

@test "the build line at the top works as it stands, whatever OMP_* says" {
    need_toolchain clang-19
    mkdir bin
    ln -s "$(toolchain_path clang-19)" bin/clang
    "$OMPT_PROBE_BIN" --reproducer teams_extra_parallel -o 'a b.c'
    "$OMPT_PROBE_BIN" --reproducer target_callbacks_silent >target_callbacks_silent.c
    PATH=$PWD/bin:$PATH run_build_line 'a b.c'
    PATH=$PWD/bin:$PATH run_build_line target_callbacks_silent.c
    assert_equal "$(OMP_TOOL=disabled verdict_of ./teams_extra_parallel)" present
    assert_equal "$(verdict_of ./target_callbacks_silent)" present
}

@test "target reproducers agree on the host plugins of clang 18 and 19" {
    local compiler id measured ids=target_region_id_none,alloc_address_missing
    for compiler in clang-18 clang-19; do
        measure_setting $compiler $ids
        for id in ${ids//,/ }; do
            "$OMPT_PROBE_BIN" --reproducer "$id" --cc "$(toolchain_path $compiler)" \
                --offload host -o "$id.c"
            run_build_line "$id.c"
        done
        assert_agreement "$measured" $ids
    done
}

@test "a tracing reproducer tells a simulated device from one with the fault" {
    local library
    need_toolchain clang-19
    library=$(fault_library)
    "$OMPT_PROBE_BIN" --reproducer trace_thread_id_zero --cc clang-19 --offload host -o plain.c
    sed "s|^ \* Build:.*|& ${WARNINGS[*]} -Dompt_start_tool=faulted_start_tool -Wl,--no-as-needed \
'$library' '-Wl,-rpath,${library%/*}'|" plain.c >faulted.c
    run_build_line faulted.c
    assert_equal "$(verdict_of ./trace_thread_id_zero)" not_applicable
    assert_equal "$(TEST_FAULTS=device_tracing verdict_of ./trace_thread_id_zero)" absent
    assert_equal "$(TEST_FAULTS=device_tracing,trace_thread_zero verdict_of ./trace_thread_id_zero)" present
}

@test "each word of the vocabulary gives the same verdict in the engine and in a reproducer" {
    local id options=(--probe-dir "$SOURCE_DIR/tests/explain/probes" --cc clang-19 --timeout 2)
    need_toolchain clang-19 gcc
    export CC_FOR_BUILD=gcc
    "$OMPT_PROBE_BIN" --report "${options[@]}" --only 'words_*' --format results -o results
    assert_equal "$(verdicts_of results | grep -Ec '_([a-z_]+) \1$')" 16
    for id in $(verdicts_of results | cut -d' ' -f1); do
        "$OMPT_PROBE_BIN" --reproducer "$id" "${options[@]}" -o "$id.c"
        run_build_line "$id.c"
    done
    assert_agreement results 'words_*'
}

@test "a name after the dots of a range is no member, so a reproducer keeps its definition" {
    need_toolchain clang-19
    mkdir own
    cat >own/ranged.c <<'END'
#include "probe.h"
#ifdef PROBE_SCENARIO
#define LAST_CELL 3
SCENARIO(ranged)
{
    const int cells[] = {[0 ... LAST_CELL] = 1};
#pragma omp parallel num_threads(1)
    note("cell", cells[2]);
}
#else
RUN(ranged);
PROBE(cell_wrong, .runs = {&run_ranged}, .summary = "A test.")
{
    expect(log, EVENT(note, .name = "cell", .value = IS(1)));
}
#endif
END
    "$OMPT_PROBE_BIN" --reproducer cell_wrong --probe-dir own --cc clang-19 -o cell_wrong.c
    run_build_line cell_wrong.c
    assert_equal "$(verdict_of ./cell_wrong)" absent
}

@test "a reproducer clears the settings that the engine clears" {
    need_toolchain clang-19
    mkdir own
    cat >own/settings.c <<'END'
#include "probe.h"
#ifdef PROBE_SCENARIO
#include <stdlib.h>
SCENARIO(settings)
{
#pragma omp parallel num_threads(1)
    note("left", getenv("CRAY_OMP_A") || getenv("ARCHER_B") || getenv("OMPX_C") || getenv("OURS"));
}
#else
RUN(settings);
PROBE(setting_left, .runs = {&run_settings}, .summary = "A test.")
{
    expect(log, EVENT(note, .value = IS(0)));
}
#endif
END
    "$OMPT_PROBE_BIN" --reproducer setting_left --probe-dir own --cc clang-19 -o left.c
    run_build_line left.c
    assert_equal "$(CRAY_OMP_A=1 ARCHER_B=1 OMPX_C=1 verdict_of ./setting_left)" absent
    assert_equal "$(OURS=1 verdict_of ./setting_left)" present
}

@test "a target reproducer removes the device image that the host plugin leaves" {
    local image
    need_toolchain clang-19
    need_command strace
    "$OMPT_PROBE_BIN" --reproducer target_region_id_none --cc clang-19 --offload host -o region.c
    run_build_line region.c
    strace -f -e trace=openat -o opened ./target_region_id_none >/dev/null
    run -0 grep -o '/tmp/tmpfile_[^"]*' opened
    for image in "${lines[@]}"; do
        [[ ! -e $image ]] || fail "$image is left"
    done
}

@test "GCC builds a reproducer too, and libgomp's lack of OMPT is unknown" {
    need_toolchain gcc libomp-19
    local library
    library=$(toolchain_path libomp-19)
    "$OMPT_PROBE_BIN" --reproducer parallel_invoker_wrong -o invoker.c
    gcc -fopenmp "${WARNINGS[@]}" -c invoker.c
    gcc -fopenmp invoker.o -o on-libgomp -ldl
    gcc invoker.o -o on-libomp -rdynamic "$library" -Wl,-rpath,"${library%/*}" -ldl
    assert_equal "$(verdict_of ./on-libgomp)" unknown
    assert_equal "$(verdict_of ./on-libomp)" present
}

@test "a reproducer has its settings, scenario and judge, and nothing of other probes" {
    run "$OMPT_PROBE_BIN" --reproducer cancelled_loop_end_missing
    assert_contains "$(head -n 12 <<<"$output")" OMP_CANCELLATION=true
    assert_contains "$(grep -A 15 '^/\* ===== The scenario' <<<"$output")" "#pragma omp cancel for"
    assert_contains "$(grep -A 30 '^/\* ===== The judge' <<<"$output")" cancelled_loop_end_missing
    assert_matches "$(tail -n 80 <<<"$output")" '^/\* ===== The scenario'
    refute_contains '#include "'
    refute_contains parse_log_event
    refute_contains omp_test_lock
    refute_contains record_trace_buffer
    refute_contains "$SOURCE_DIR"
}

# The copy of libomp has its entries for teams and devices under other names, which have the same hash.
@test "a reproducer links and judges on a runtime without teams, unless it is about them" {
    need_toolchain clang-19 gcc libomp-16
    local compiler
    mkdir lacking
    sed 's/kmpc_fork_teams/kmpc_fork_teanR/g; s/kmpc_push_num_teams/kmpc_push_num_teanR/g
        s/GOMP_teams_reg/GOMP_teanR_reg/g; s/omp_get_num_devices/omp_get_num_devicfR/g' \
        "$(toolchain_path libomp-16)" >lacking/libomp.so
    ln -s libomp.so lacking/libomp.so.5
    "$OMPT_PROBE_BIN" --reproducer test_lock_kind_wrong -o lock.c
    for compiler in clang-19 gcc; do
        $compiler -fopenmp -c lock.c -Dmain=wrapped_main
        objcopy --redefine-sym wrapped_main=main lock.o
        $compiler lock.o -o lock -rdynamic lacking/libomp.so "-Wl,-rpath,$PWD/lacking"
        assert_equal "$(verdict_of ./lock)" present
    done
    "$OMPT_PROBE_BIN" --reproducer teams_extra_parallel -o teams.c
    gcc -fopenmp -c teams.c
    run ! gcc teams.o -o teams lacking/libomp.so
    assert_contains GOMP_teams_reg
}

@test "an installed program writes the same file, and needs no compiler for it" {
    local installed
    installed=$(installed_prefix)/bin/ompt-probe
    PATH=/nowhere "$installed" --reproducer delete_size_zero >installed.c
    PATH=/nowhere "$OMPT_PROBE_BIN" --reproducer delete_size_zero >built.c
    cmp installed.c built.c
}

@test "--offload chooses the device in the build line" {
    run "$OMPT_PROBE_BIN" --reproducer delete_size_zero --offload gfx90a
    assert_matches 'Build: +clang -fopenmp --offload-arch=gfx90a '
    run "$OMPT_PROBE_BIN" --reproducer delete_size_zero --offload none -o file.c
    assert_status 2
    [[ ! -e file.c ]]
}
