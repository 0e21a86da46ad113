#!/usr/bin/env bats
# Unusual ways to put a compiler and a runtime together, and accounts with limits.

load engine

setup_file() {
    need_toolchain clang-19
    need_command jq
}

# Usage: build_library NAME ARGUMENT... <<<SOURCE
build_library() {
    gcc -D_GNU_SOURCE -shared -fPIC -x c - -x none -o "$1" "${@:2}"
}

assert_usual_verdicts() {
    assert_status 0
    assert_equal "$(json_field '[.probes[].verdict] | join(" ")')" "present absent absent"
}

@test "the events of a child that the runtime forks are not the scenario's" {
    build_library twin.so -ldl <<'END'
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>
int __kmpc_global_thread_num(void *place)
{
    static int calls;
    if (calls++ == 0 && fork() != 0)
        wait(0);
    return ((int (*)(void *))dlsym(RTLD_NEXT, __func__))(place);
}
END
    LD_PRELOAD=$PWD/twin.so run "$OMPT_PROBE_BIN" --report --cc clang-19 --format json \
        --only events_after_finalize
    assert_equal "$(probe_field events_after_finalize verdict)" absent
}

@test "a call that libgomp answers behind libomp gives no verdict on libomp" {
    need_toolchain libomp-12
    LD_PRELOAD=$(toolchain_path libomp-12) run "$OMPT_PROBE_BIN" --report --cc gcc --format json \
        --only hard_pause_ends_tool,test_lock_kind_wrong
    assert_equal "$(probe_field hard_pause_ends_tool verdict)" unknown
    assert_contains "$(probe_field hard_pause_ends_tool reason)" "libgomp answered omp_pause_resource_all"
    assert_equal "$(probe_field test_lock_kind_wrong verdict)" present
}

@test "a shim in front of a runtime is a --runtime, and a user of OpenMP is not" {
    local runtime
    runtime=$(probe_few --format json | jq -r .runtime.path)
    build_library shim.so -Wl,--no-as-needed "$runtime" -Wl,-rpath,"${runtime%/*}" <<'END'
#include <stdlib.h>
int omp_test_lock(void *lock) { abort(); }
END
    run probe_few --format json --runtime shim.so
    assert_equal "$(json_field .runtime.path)" "$runtime"
    assert_contains "$(probe_field test_lock_kind_wrong reason)" "Aborted"
    assert_equal "$(probe_field num_devices_wrong verdict)" present
    OMPT_PROBE_PATH=store assert_refused "not its own" "$OMPT_PROBE_BIN" --save --cc clang-19 \
        --only num_devices_wrong --runtime shim.so
    build_library user.so -fopenmp <<<'void f(void) { _Pragma("omp barrier") }'
    assert_refused "not an OpenMP runtime" probe_few --runtime user.so
}

@test "a sanitizer among the flags changes nothing" {
    need_toolchain libomp-19
    local fixed_addresses=()
    # The sanitizers of older compilers cannot cope with the randomization of newer kernels.
    setarch -R true 2>/dev/null && fixed_addresses=(setarch -R)
    run "${fixed_addresses[@]}" "$OMPT_PROBE_BIN" --report --cc gcc --cflags -fsanitize=address \
        --runtime "$(toolchain_path libomp-19)" --only hard_pause_ends_tool --format json
    assert_equal "$(probe_field hard_pause_ends_tool verdict)" present
}

@test "a broken compiler on PATH is passed over, unless it is named" {
    mkdir bin
    write_script bin/clang-39 <<<'echo "error while loading shared libraries"; exit 127'
    PATH=$PWD/bin:$PATH run env -u CC "$OMPT_PROBE_BIN" --report --only "$FEW" --format json
    assert_status 0
    assert_equal "$(json_field .ompt)" true
    assert_refused "cannot run" probe_few --cc bin/clang-39
}

@test "a compiler that makes nothing is told so" {
    run probe_few --cc true
    assert_status 3
    assert_contains "made no program"
}

@test "an empty environment is enough" {
    run env -i "$OMPT_PROBE_BIN" --report --cc "$(command -v clang-19)" --only "$FEW" --format json \
        --jobs 384
    assert_usual_verdicts
}

# Usage: with_file_limit KIBIBYTES COMMAND...
with_file_limit() (
    set -o pipefail
    (ulimit -f "$1" && "${@:2}") 2>&1 | cat
)

@test "ulimit -f is like a full disk" {
    probe_few --format results -o measured
    echo precious >kept
    assert_refused "File too large" with_file_limit 1 "$OMPT_PROBE_BIN" --report --from measured \
        --format header -o kept
    local limit
    for limit in 1 30 2000; do
        assert_refused "File too large" with_file_limit "$limit" probe_few -o kept
    done
    assert_equal "$(<kept) $(ls -A)" $'precious kept\nmeasured'
    assert_nothing_left
}

@test "a probe that stored results lack is unknown, and does not vanish" {
    "$OMPT_PROBE_BIN" --build bundle --cc clang-19 --only test_lock_kind_wrong
    "$OMPT_PROBE_BIN" --run bundle
    assert_refused "was built without" "$OMPT_PROBE_BIN" --run bundle --only num_devices_wrong
    sed s/test_lock_kind_wrong/Test_Lock_Kind_Wrong/ bundle/logs/run.results >typed
    local from
    for from in bundle typed; do
        run "$OMPT_PROBE_BIN" --report --from $from --only num_devices_wrong,test_lock_kind_wrong \
            --format json
        assert_equal "$(json_field '[.probes[] | .id, .verdict] | join(" ")')" \
            "test_lock_kind_wrong absent num_devices_wrong unknown"
    done
}

@test "a verdict of an older revision is not reported as current" {
    mkdir probes
    cat >probes/mine.c <<'END'
#include "probe.h"
#ifdef PROBE_SCENARIO
SCENARIO(mine) {}
#else
RUN(mine, .callbacks = ON(parallel_begin));
PROBE(mine, .runs = {&run_mine}, .summary = "Mine.", .revision = 2) {}
#endif
END
    printf '%s\n' 'ompt-probe-results 1' 'c tool_starts=1' 'probe mine absent host defect 1 any' end >old
    CC=clang-19 run "$OMPT_PROBE_BIN" --report --from old --probe-dir probes --format json
    assert_equal "$(probe_field mine verdict)" unknown
    assert_contains "$(probe_field mine reason)" "older revision"
}
