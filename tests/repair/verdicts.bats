#!/usr/bin/env bats
# What the repairs do to the verdicts, and to programs that they were not written for.

load ../support/common
load ../verdicts/verdicts
load ../trace/trace

setup() {
    need_command jq
    need_toolchain clang-19
    cd "$BATS_TEST_TMPDIR" || return 1
}

verdicts() {
    "$OMPT_PROBE_BIN" --report --format results "$@" | awk '$1 == "probe" { print $2, $3 }' | sort
}

ids_where() {
    "$OMPT_PROBE_BIN" --list --format json | jq -r ".probes[] | select($1).id" | sort
}

# Usage: assert_cures AT-LEAST OPTION... Each probe with a repair turns absent, and none present.
# shellcheck disable=SC2016 # for awk
assert_cures() {
    join <(verdicts "${@:2}") <(verdicts "${@:2}" --repair=all) >both
    ids_where '.repair != "none"' | join both - | awk '$2 == "present"' >repaired
    assert_silent awk '$3 != "absent"' repaired
    # A timing-dependent probe may find its bug in one run only.
    assert_silent awk '$2 != "unknown" && $2 != "present" && $3 == "present"' both
    (($(wc -l <repaired) >= $1))
    cut -d' ' -f1,3 repaired | record_seen
}

@test "clang 19 with its own runtimes" {
    assert_cures 25 --cc clang-19 --offload host
}

@test "GCC's code on libomp 23" {
    need_toolchain gcc libomp-23
    assert_cures 15 --cc gcc --runtime "$(toolchain_path libomp-23)" --only host
}

# shellcheck disable=SC2016 # for awk
@test "on no older release of libomp does the layer bring a bug" {
    need_toolchain clang-15 libomp-{9..22}
    local release options
    for release in {9..22}; do
        options=(--cc clang-15 --runtime "$(toolchain_path "libomp-$release")" --only host)
        join <(verdicts "${options[@]}") <(verdicts "${options[@]}" --repair=all) >"on-$release"
        (($(grep -c ' present absent$' "on-$release") >= 10))
    done
    assert_silent awk '$2 == "absent" && $3 == "present" { print FILENAME, $1 }' on-*
}

@test "the devices of LLVM 18" {
    need_toolchain clang-18
    assert_cures 2 --cc clang-18 --offload host --only 'target_needs_device_init,device_finalize_late'
}

@test "bugs that no runtime here has are repaired when they are planted under the layer" {
    local fault_options faults id
    set_fault_options
    while read -r faults id; do
        export TEST_FAULTS=$faults
        assert_equal "$(verdicts --cc clang-19 "${fault_options[@]}" --only "$id")" "$id present"
        assert_equal "$(verdicts --cc clang-19 "${fault_options[@]}" --only "$id" --repair)" "$id absent"
    done <<'END'
worker_barrier_end_has_region           barrier_end_parallel_data_set
initial_thread_end_late                 events_after_finalize
worker_task_data_kept                   task_data_reused
device_init_dropped                     device_init_missing
device_init_late_for_bare_target        target_before_device_init
data_end_missing                        target_data_end_missing
target_data_kept                        target_data_reused
device_unset                            target_device_num_unset
device_tracing,trace_null_buffer_used   trace_null_buffer_crash
device_tracing,trace_null_records       trace_null_record
END
}

@test "a repair on request is off until it is named" {
    local options=(--cc clang-19 --only wait_spans_tasks)
    assert_equal "$(verdicts "${options[@]}" --repair)" "wait_spans_tasks present"
    assert_equal "$(verdicts "${options[@]}" --repair=wait_spans_tasks)" "wait_spans_tasks absent"
}

@test "repaired results are marked, and cannot become a header or be stored" {
    "$OMPT_PROBE_BIN" --report --cc clang-19 --only teams_extra_parallel --repair --format results -o repaired
    run -0 "$OMPT_PROBE_BIN" --report --from repaired
    assert_matches '[Rr]epair'
    run -2 "$OMPT_PROBE_BIN" --save --from repaired
    assert_contains repair
    run -2 "$OMPT_PROBE_BIN" --report --from repaired --format header
    assert_contains repair
}

@test "an id cures its probe alone, and nothing else cures it" {
    need_toolchain gcc libomp-23
    local id options=(--cc gcc --runtime "$(toolchain_path libomp-23)" --offload none)
    for id in nested_serial_data_swapped teams_serial_parallel_unpaired teams_task_data_reused \
        combined_static_loop_end_missing; do
        assert_equal "$(verdicts "${options[@]}" --only $id --repair=$id)" "$id absent"
        assert_equal "$(verdicts "${options[@]}" --only $id --repair=-$id)" "$id present"
    done
}

@test "each probe has a repair, or a reason why not" {
    assert_silent ids_where '.repair_note == "No repair has been written."'
    assert_equal "$(sed -n 's/^REPAIR(\([a-z_]*\),.*/\1/p' "$SOURCE_DIR/src/repair/repairs.def" | sort)" \
        "$(ids_where '.repair != "none"')"
}

# Usage: repair_status ID, of the results in the file `edited`
repair_status() {
    "$OMPT_PROBE_BIN" --report --from edited --format json |
        jq -r --arg id "$1" '.probes[] | select(.id == $id).repair'
}

@test "a report calls repaired only what a plain --repair cures on that runtime" {
    "$OMPT_PROBE_BIN" --report --cc clang-19 --offload none --format results -o measured \
        --only 'barrier_end_codeptr_lost,cancelled_loop_end_missing,untied_schedule_broken,teams_extra_parallel'
    cp measured edited
    assert_equal "$(repair_status barrier_end_codeptr_lost) $(repair_status cancelled_loop_end_missing)" \
        "repaired repaired"
    assert_equal "$(repair_status untied_schedule_broken) $(repair_status teams_extra_parallel)" \
        "partial known_tools"
    sed 's/LLVM OMP/Another/' measured >edited
    assert_equal "$(repair_status barrier_end_codeptr_lost) $(repair_status cancelled_loop_end_missing)" \
        "none repaired"
    sed 's/ cancel=5/ cancel=3/' measured >edited
    assert_equal "$(repair_status cancelled_loop_end_missing)" none
}

@test "GCC's region inside a taskgroup inside teams leaves the taskgroup its task" {
    need_toolchain gcc libomp-23
    local library options=(--check --format json -o found.json)
    library=$(toolchain_path libomp-23)
    printf '%s\n' 'int main(void) {' '#pragma omp teams num_teams(1) thread_limit(2)' \
        '#pragma omp parallel num_threads(2)' '#pragma omp master' '#pragma omp taskgroup' \
        '#pragma omp parallel num_threads(1)' '__asm__("");' '}' >nested.c
    gcc -fopenmp -c nested.c
    gcc nested.o -o nested "$library" -Wl,-rpath,"${library%/*}"
    export KMP_TEAMS_THREAD_LIMIT=16
    run "$OMPT_PROBE_BIN" "${options[@]}" -- ./nested
    grep -q teams_nested_data_swapped found.json
    run "$OMPT_PROBE_BIN" "${options[@]}" --repair=default,serial_barrier_missing -- ./nested
    assert_equal "$(jq -c '[.complete, (.findings[] | select(.harm == "structure"))]' found.json)" '[true]'
}

@test "a program with many bugs runs to its end, and keeps no finding of a repaired kind" {
    local options=(--check --format json -o found.json)
    build_with_clang clang-19 unsound "$SOURCE_DIR/tests/hunt/programs/unsound.c"
    export KMP_TEAMS_THREAD_LIMIT=16
    ids_where '.repair == "repaired" or .repair == "known_tools"' >repaired
    run "$OMPT_PROBE_BIN" "${options[@]}" -- ./unsound
    (($(grep -oFf repaired found.json | sort -u | wc -l) >= 2))
    run "$OMPT_PROBE_BIN" "${options[@]}" --repair -- ./unsound
    assert_equal "$(jq -c '[.complete, .death, .events > 50]' found.json)" '[true,null,true]'
    refute_grep -oFf repaired found.json
}

@test "an untied task that suspends in a cancelled taskgroup ends once, wherever its rest is discarded" {
    need_toolchain libomp-23
    local library
    library=$(toolchain_path libomp-23)
    clang-19 -fopenmp -c "$SOURCE_DIR/tests/repair/cancelled_untied.c"
    clang-19 cancelled_untied.o -o untied -rdynamic "$library" -Wl,-rpath,"${library%/*}"
    export OMP_CANCELLATION=true MALLOC_PERTURB_=254
    run ./untied
    assert_matches '^[0-3]?[0-9]{1,3} of 4000 tasks end once$'
    run "$OMPT_PROBE_BIN" --repair -- ./untied
    assert_equal "$output" '4000 of 4000 tasks end once'
}

# Usage: findings_of_structure OPTION... -- PROGRAM
findings_of_structure() {
    rm -f found.json
    "$OMPT_PROBE_BIN" --check --format json -o found.json "$@" || :
    jq -c '[.complete, ([.findings[] | select(.harm == "structure").probe] | unique[])]' found.json
}

@test "an untied task ends on the thread that ran its last part, though an earlier part lingers" {
    need_toolchain libomp-9 libomp-23
    local release library
    clang-19 -fopenmp -c "$SOURCE_DIR/tests/repair/lingering_part.c"
    for release in 9 23; do
        library=$(toolchain_path "libomp-$release")
        clang-19 lingering_part.o -o lingering "$library" -Wl,-rpath,"${library%/*}"
        assert_equal "$(findings_of_structure -- ./lingering)" '[true,"untied_schedule_broken"]'
        assert_equal "$(findings_of_structure --repair -- ./lingering)" '[true]'
    done
}

@test "the layer gives up on a part that waits for the next one" {
    build_with_clang clang-19 lingering "$SOURCE_DIR/tests/repair/lingering_part.c"
    assert_equal "$(findings_of_structure --repair --timeout 60 -- ./lingering stays)" \
        '[true,"untied_schedule_broken"]'
}

@test "a barrier in a target task that runs on the host is no finding, with or without the layer" {
    local repair
    printf '%s\n' 'int key;' 'int main(void) {' '#pragma omp single' \
        '#pragma omp target depend(inout: key)' '#pragma omp for' \
        'for (int i = 0; i < 9; i++) __asm__("");' '}' >barrier.c
    build_with_clang clang-19 barrier barrier.c
    for repair in '' --repair; do
        run "$OMPT_PROBE_BIN" --check $repair --format json -o found.json -- ./barrier
        assert_equal "$(jq -c '[.complete, (.findings[] | select(.harm == "structure"))]' found.json)" '[true]'
    done
}
