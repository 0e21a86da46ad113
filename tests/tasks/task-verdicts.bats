#!/usr/bin/env bats
# The host probes on tasks, teams, frames and tool control, on real runtimes and with planted faults.

load ../support/common
load ../verdicts/verdicts

# The compilers' own limits give the unknowns: neither accepts omp_all_memory by default, and
# libomp has no entry point for GCC's target regions.
@test "task probes on libomp 16, 19 and 23, and with GCC's code" {
    assert_verdicts "clang-15 libomp-16" clang-19 "clang-19 libomp-23" "gcc libomp-19" <<'END'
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
depend_all_memory_wrong         unknown absent  absent  unknown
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

@test "libomp 10 lacks events that later releases have, and has taskloop's address right" {
    assert_verdicts "clang-15 libomp-10" <<'END'
taskloop_codeptr_in_runtime   absent
early_fulfill_missing         present
taskwait_depend_missing       present
doacross_dependences_missing  present
END
}

@test "the all-memory dependence types come with libomp 17" {
    assert_verdicts "clang-19 libomp-16" "clang-19 libomp-17" <<'END'
depend_all_memory_wrong  present absent
END
}

@test "the flag that the reason names lets clang 15 measure omp_all_memory" {
    need_toolchain clang-15 libomp-16
    local report=("$OMPT_PROBE_BIN" --report --format results --only depend_all_memory_wrong
        --cc "$(toolchain_path clang-15)" --runtime "$(toolchain_path libomp-16)")
    run "${report[@]}"
    assert_matches '^probe depend_all_memory_wrong unknown .*only with -fopenmp-version=51'
    run "${report[@]}" --cflags -fopenmp-version=51
    assert_matches '^probe depend_all_memory_wrong present '
}

@test "what every libomp has turns absent when it is repaired" {
    local probe verdict repair
    while read -r probe verdict repair; do
        assert_verdicts "clang-19 faults=$repair" <<<"$probe $verdict"
    done <<'END'
teams_parallel_data_wrong       absent  repair_league_data
teams_barrier_task_data_wrong   absent  repair_barrier_task
untied_schedule_broken          absent  repair_task_switches
cancelled_task_schedule_broken  absent  repair_task_switches
depend_out_as_inout             absent  repair_depend_out
task_info_serialized_wrong      absent  repair_task_ancestors
hard_pause_ends_tool            absent  repair_hard_pause
omp_version_stale               absent  repair_omp_version
END
}

@test "what no libomp has turns present when it is planted" {
    local faults=worker_task_data_kept,innermost_thread_number,task_memory_cut_short
    assert_verdicts "clang-19 faults=$faults,doacross_sink_silent" <<'END'
task_data_reused              present
task_info_thread_num_wrong    present
task_memory_wrong             present
doacross_dependences_missing  present
END
}

@test "garbage beside valid frame flags is found, in an exit frame too" {
    assert_verdicts "clang-19 libomp-23 faults=exit_frame_garbage" <<<"frame_flags_invalid present"
}

@test "what the specification allows is no finding" {
    local faults=codeptr_never_given,task_memory_in_second_block,task_info_unavailable
    faults+=,dependences_sometimes,doacross_sink_silent,pause_refused
    assert_verdicts "clang-19 faults=$faults" <<'END'
taskloop_codeptr_in_runtime   absent
cancel_codeptr_in_runtime     absent
critical_codeptr_wrong        not_applicable
task_memory_wrong             absent
task_info_serialized_wrong    unknown
task_info_thread_num_wrong    unknown
doacross_dependences_missing  not_applicable
hard_pause_ends_tool          not_applicable
END
}

@test "probes of an entry point that the runtime lacks are not applicable" {
    assert_verdicts "clang-19 faults=task_inquiries_missing" <<'END'
task_info_serialized_wrong  not_applicable
task_info_thread_num_wrong  not_applicable
task_memory_wrong           not_applicable
END
}

@test "a runtime that reports no tasks at all gets no verdict on their details" {
    assert_verdicts "clang-19 faults=tasks_silent" <<'END'
untied_schedule_broken          unknown
cancelled_task_schedule_broken  unknown
early_fulfill_missing           unknown
taskwait_depend_missing         unknown
depend_all_memory_wrong         unknown
depend_out_as_inout             unknown
helper_thread_begin_missing     unknown
target_task_flag_missing        unknown
task_info_serialized_wrong      unknown
END
}

@test "a compiler that lacks a construct is told from the preprocessor, not by a failed compile" {
    need_toolchain clang-19
    local ids=teams_parallel_data_wrong,teams_barrier_task_data_wrong,early_fulfill_missing id
    ids+=,taskwait_depend_missing,depend_all_memory_wrong
    run "$OMPT_PROBE_BIN" --report --format results --only "$ids" \
        --cc "$(toolchain_path clang-19)" --cflags -fopenmp-version=45
    assert_status 0
    for id in ${ids//,/ }; do
        assert_matches "^probe $id unknown .*reason=\"(the compiler lacks|this compiler accepts) "
    done
}
