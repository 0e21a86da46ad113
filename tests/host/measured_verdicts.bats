#!/usr/bin/env bats
# The host probes on real compilers and runtimes, with nothing planted.

load host

# GCC 12 lacks omp_all_memory, and libomp has no entry point for GCC's target regions.
@test "libomp 16, 19 and 23, and GCC's code" {
    assert_verdicts "clang-15 libomp-16" clang-19 "clang-19 libomp-23" "gcc libomp-19" <<'END'
mandatory_callback_refused      absent  absent  absent  absent
finalize_overdue_events_lost    absent  absent  absent  absent
events_after_finalize           absent  absent  absent  absent
loop_events_missing             absent  absent  absent  present
sections_events_missing         absent  absent  absent  present
single_end_missing              absent  absent  absent  present
ordered_events_broken           absent  absent  absent  absent
cancelled_loop_end_missing      present present present present
distribute_end_kind_wrong       present absent  absent  not_applicable
barrier_kind_generic            absent  absent  absent  absent
barrier_kind_deprecated         present absent  absent  absent
barrier_end_parallel_data_set   absent  absent  absent  absent
barrier_codeptr_null            absent  absent  absent  absent
serial_barrier_missing          present present present present
wait_spans_tasks                present present present present
worker_end_delayed              present present present present
reduction_events_missing        present present present present
dispatch_serial_loop_missing    present present present present
dispatch_static_chunks_missing  present present present present
dispatch_sections_wrong         present present present present
dispatch_claims_always          present present present present
teams_parallel_data_wrong       present present present present
teams_barrier_task_data_wrong   present present present present
nested_parallel_end_data_wrong  absent  absent  absent  present
task_data_reused                absent  absent  absent  absent
taskloop_codeptr_in_runtime     present present present present
cancel_codeptr_in_runtime       present present present absent
critical_codeptr_wrong          present present absent  present
untied_schedule_broken          present present present absent
cancelled_task_schedule_broken  present present present present
early_fulfill_missing           absent  absent  absent  not_applicable
taskwait_depend_missing         absent  absent  absent  absent
depend_all_memory_wrong         present present present unknown
depend_out_as_inout             present present present present
doacross_dependences_missing    absent  absent  absent  absent
helper_thread_begin_missing     present absent  absent  unknown
target_task_flag_missing        present absent  absent  unknown
task_info_serialized_wrong      present present present present
task_info_thread_num_wrong      absent  absent  absent  absent
task_memory_wrong               absent  absent  absent  absent
frame_flags_invalid             present present absent  present
control_tool_early_ignored      present present absent  present
hard_pause_ends_tool            present present present present
omp_version_stale               present present present present
END
}

@test "the wrong end of distribute parallel for follows the compiler, not the runtime" {
    assert_verdicts "clang-15 libomp-19" "clang-19 libomp-16" <<'END'
distribute_end_kind_wrong present absent
END
}

@test "libomp 10 lacks events that later releases have, and has taskloop's address right" {
    assert_verdicts "clang-15 libomp-10" <<'END'
taskloop_codeptr_in_runtime   absent
early_fulfill_missing         present
taskwait_depend_missing       present
doacross_dependences_missing  present
END
}

@test "the all-memory dependence types come with libomp 17, but not for an if(0) task" {
    local measured id=depend_all_memory_wrong
    measure_setting "clang-19 libomp-16" $id
    run "$OMPT_PROBE_BIN" --report --from "$measured" --only $id --format results
    assert_matches "^probe $id present .*during 'omp_all_memory'"
    measure_setting "clang-19 libomp-17" $id
    run "$OMPT_PROBE_BIN" --report --from "$measured" --only $id --format results
    assert_matches "^probe $id present .*during 'if.0.'"
}

@test "clang 15 gets the flag for omp_all_memory, unless the user names a version" {
    need_toolchain clang-15 libomp-16
    local report=("$OMPT_PROBE_BIN" --report --format results --only depend_all_memory_wrong
        --cc "$(toolchain_path clang-15)" --runtime "$(toolchain_path libomp-16)")
    run "${report[@]}" --cflags -fopenmp-version=50
    assert_matches '^probe depend_all_memory_wrong unknown .*without -fopenmp-version=51'
    run "${report[@]}"
    assert_matches '^probe depend_all_memory_wrong present '
    refute_contains "$output" -fopenmp-version
}

@test "a compiler that lacks a construct is told from the preprocessor, not by a failed compile" {
    need_toolchain clang-19
    local ids=teams_parallel_data_wrong,teams_barrier_task_data_wrong,early_fulfill_missing id
    ids+=,taskwait_depend_missing,depend_all_memory_wrong,teams_extra_parallel
    ids+=,distribute_end_kind_wrong
    run "$OMPT_PROBE_BIN" --report --format results --only "$ids" \
        --cc "$(toolchain_path clang-19)" --cflags -fopenmp-version=45
    assert_status 0
    for id in ${ids//,/ }; do
        assert_matches "^probe $id unknown .*reason=\"the compiler lacks "
    done
}

# No NVHPC is at hand: this shows only that its macro leaves the construct out.
@test "teams outside target is left out for a compiler that says it is NVHPC" {
    need_toolchain clang-19
    run "$OMPT_PROBE_BIN" --report --format results --only 'teams_*,distribute_*' \
        --cc "$(toolchain_path clang-19)" --cflags -D__NVCOMPILER
    assert_status 0
    assert_matches '^probe teams_extra_parallel unknown '
    assert_matches '^probe '
    assert_silent awk '/^probe / && !/ unknown .*lacks teams outside target/' <<<"$output"
}

# conda-forge's builds reach the same function by a tail call, which keeps the program's address.
@test "GCC's teams has its address in the runtime with Debian's libomp" {
    need_toolchain gcc clang-19
    run "$OMPT_PROBE_BIN" --report --format results --only teams_codeptr_in_runtime --cc gcc \
        --runtime "$("$(toolchain_path clang-19)" -print-file-name=libomp.so)"
    assert_matches '^probe teams_codeptr_in_runtime present '
    record_seen <<<"teams_codeptr_in_runtime present"
}
