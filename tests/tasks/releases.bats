#!/usr/bin/env bats
# The task probes on every libomp from 9 to 23.

load ../support/common
load ../verdicts/verdicts

# Usage: assert_releases clang|gcc <<<TABLE
# The table has a column for each release: P is present, . absent, n not applicable and ? unknown.
assert_releases() {
    local release compiler=$1 settings=()
    for release in {9..23}; do
        [[ $1 == gcc ]] || compiler=clang-$((release < 19 ? 15 : 19))
        settings+=("$compiler libomp-$release")
    done
    assert_verdicts "${settings[@]}" < <(sed -e '/^#/d' -e 's/ n/ not_applicable/g' \
        -e 's/ P/ present/g' -e 's/ [.]/ absent/g' -e 's/ ?/ unknown/g')
}

# libomp 9 reports no league. clang 15 accepts omp_all_memory only with a flag.
@test "task probes with clang's code on each release" {
    assert_releases clang <<'END'
#                               9  10 11 12 13 14 15 16 17 18 19 20 21 22 23
teams_parallel_data_wrong       ?  P  P  P  P  P  P  P  P  P  P  P  P  P  P
teams_barrier_task_data_wrong   .  P  P  P  P  P  P  P  P  P  P  P  P  P  P
nested_parallel_end_data_wrong  .  .  .  .  .  .  .  .  .  .  .  .  .  .  .
task_data_reused                .  .  .  .  .  .  .  .  .  .  .  .  .  .  .
taskloop_codeptr_in_runtime     .  .  .  P  P  P  P  P  P  P  P  P  P  P  P
cancel_codeptr_in_runtime       P  P  P  P  P  P  P  P  P  P  P  P  P  P  P
critical_codeptr_wrong          P  P  P  P  P  P  P  P  P  P  P  P  P  .  .
untied_schedule_broken          P  P  P  P  P  P  P  P  P  P  P  P  P  P  P
cancelled_task_schedule_broken  P  P  P  P  P  P  P  P  P  P  P  P  P  P  P
early_fulfill_missing           P  P  .  .  .  .  .  .  .  .  .  .  .  .  .
taskwait_depend_missing         P  P  P  P  .  .  .  .  .  .  .  .  .  .  .
depend_all_memory_wrong         ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  .  .  .  .  .
depend_out_as_inout             P  P  P  P  P  P  P  P  P  P  P  P  P  P  P
doacross_dependences_missing    P  P  .  .  .  .  .  .  .  .  .  .  .  .  .
helper_thread_begin_missing     .  .  .  P  P  P  P  P  P  P  .  .  .  .  .
target_task_flag_missing        P  P  P  P  P  P  P  P  P  P  .  .  .  .  .
task_info_serialized_wrong      P  P  P  P  P  P  P  P  P  P  P  P  P  P  P
task_info_thread_num_wrong      .  .  .  .  .  .  .  .  .  .  .  .  .  .  .
task_memory_wrong               .  .  .  .  .  .  .  .  .  .  .  .  .  .  .
frame_flags_invalid             P  P  P  P  P  P  P  P  P  P  P  P  .  .  .
control_tool_early_ignored      P  P  P  P  P  P  P  P  P  P  P  P  P  .  .
hard_pause_ends_tool            P  P  P  P  P  P  P  P  P  P  P  P  P  P  P
omp_version_stale               P  P  P  P  P  P  P  P  P  P  P  P  P  P  P
END
}

# libomp has GCC's entry points for teams and taskwait depend since 12, and none for its target
# regions. GCC 12 lacks omp_all_memory.
@test "task probes with GCC's code on each release" {
    assert_releases gcc <<'END'
#                               9  10 11 12 13 14 15 16 17 18 19 20 21 22 23
teams_parallel_data_wrong       ?  ?  ?  P  P  P  P  P  P  P  P  P  P  P  P
teams_barrier_task_data_wrong   ?  ?  ?  P  P  P  P  P  P  P  P  P  P  P  P
nested_parallel_end_data_wrong  .  .  .  .  .  .  .  P  P  P  P  P  P  P  P
task_data_reused                .  .  .  .  .  .  .  .  .  .  .  .  .  .  .
taskloop_codeptr_in_runtime     P  P  P  P  P  P  P  P  P  P  P  P  P  P  P
cancel_codeptr_in_runtime       .  .  .  .  .  .  .  .  .  .  .  .  .  .  .
critical_codeptr_wrong          P  P  P  P  P  P  P  P  P  P  P  P  P  .  .
untied_schedule_broken          .  .  .  .  .  .  .  .  .  .  .  .  .  .  .
cancelled_task_schedule_broken  P  P  P  P  P  P  P  P  P  P  P  P  P  P  P
early_fulfill_missing           n  n  n  n  n  n  n  n  n  n  n  n  n  n  n
taskwait_depend_missing         ?  ?  ?  P  .  .  .  .  .  .  .  .  .  .  .
depend_all_memory_wrong         ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?
depend_out_as_inout             P  P  P  P  P  P  P  P  P  P  P  P  P  P  P
doacross_dependences_missing    P  P  .  .  .  .  .  .  .  .  .  .  .  .  .
helper_thread_begin_missing     ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?
target_task_flag_missing        ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?  ?
task_info_serialized_wrong      P  P  P  P  P  P  P  P  P  P  P  P  P  P  P
task_info_thread_num_wrong      .  .  .  .  .  .  .  .  .  .  .  .  .  .  .
task_memory_wrong               .  .  .  .  .  .  .  .  .  .  .  .  .  .  .
frame_flags_invalid             P  P  P  P  P  P  P  P  P  P  P  P  .  .  .
control_tool_early_ignored      P  P  P  P  P  P  P  P  P  P  P  P  P  .  .
hard_pause_ends_tool            P  P  P  P  P  P  P  P  P  P  P  P  P  P  P
omp_version_stale               P  P  P  P  P  P  P  P  P  P  P  P  P  P  P
END
}
