# Campaigns on the programs in programs/, with the real checker, report and repair layer.
load ../support/common
load ../verdicts/verdicts
load hunt

setup() {
    need_command python3 gcc jq
    need_toolchain clang-19 libomp-23
    cd "$BATS_TEST_TMPDIR" || return 1
    SOUND=$BATS_TEST_DIRNAME/programs/sound.c
    UNSOUND=$BATS_TEST_DIRNAME/programs/unsound.c
}

campaign() {
    hunt run --runtime "$(toolchain_path libomp-23)" --no-offload --timeout 60 -o results "$@"
}

# Usage: tamper_with_findings OLD NEW. Makes ./tampered, whose --check says NEW in place of OLD.
tamper_with_findings() {
    cat >tampered <<END
#!/bin/sh
"\$OMPT_PROBE_BIN" "\$@" || exit
[ "\$1" != --check ] || sed -i 's/$1/$2/' "\$5"
END
    chmod +x tampered
}

@test "each finding has a probe that the report has too, and no tool does worse behind the layer" {
    run campaign --ompt-probe "$OMPT_PROBE_BIN" --program "$SOUND" --program "$UNSOUND" \
        --require-explained
    assert_status 0
    assert_matches '^scope_ends +single_end_missing +structure'
    assert_contains "--report calls none of these probes absent"
    assert_contains "No tool does worse behind the repair layer, in 4 programs, 2 of them with a sound"
}

@test "a finding that names an absent probe fails the campaign" {
    tamper_with_findings '"teams_extra_parallel"' '"single_end_missing"'
    run campaign --ompt-probe ./tampered --cc clang-19 --program "$UNSOUND" --no-tools
    assert_status 1
    assert_matches '^single_end_missing +clang-19 on .*libomp-23.* 1 +unsound.c'
}

@test "a layer that does harm fails the campaign, whether a tool notices or only counts otherwise" {
    local with_faults
    preload_faults mutation
    cat >harmful <<END
#!/usr/bin/env bash
[ "\$1" = --repair ] || exec "\$OMPT_PROBE_BIN" "\$@"
exec ${with_faults[*]@Q} "\$3"
END
    chmod +x harmful
    TEST_MUTATION='work kind=11 endpoint=1 iterations:99' \
        run campaign --ompt-probe ./harmful --cc clang-19 --program "$SOUND" --no-report
    assert_status 1
    assert_matches '^stack +chunks_do_not_add_up +1 +sound.c, clang-19 +in 12 of 12 runs'
    assert_matches '^stack +iterations +1 .* 400 without the layer, 396 behind it'
}

@test "a program that fails without a tool is not held against the layer" {
    printf '%s\n' '#include <stdlib.h>' 'int main(void) {' '#pragma omp parallel' '__asm__("");' \
        'return !getenv("OMP_TOOL_LIBRARIES") || getenv("OMPT_REPAIR"); }' >lucky.c
    run campaign --ompt-probe "$OMPT_PROBE_BIN" --cc clang-19 --program lucky.c --program "$SOUND" \
        --no-report
    assert_status 0
    assert_contains "1 fail without a tool: lucky.c"
}

@test "the chunks of a cancelled loop need not add up" {
    local runtime
    runtime=$(toolchain_path libomp-23)
    clang-19 -D_GNU_SOURCE -shared -fPIC "$SOURCE_DIR"/hunt/tools/{stack,tool}.c -o stack.so
    clang-19 -fopenmp "$BATS_TEST_DIRNAME/programs/cancelled.c" -o cancelled
    run env OMP_CANCELLATION=true OMP_TOOL_LIBRARIES=./stack.so LD_PRELOAD="$runtime" ./cancelled
    assert_status 0
    assert_contains "total iterations 200"
    refute_contains chunks_do_not_add_up
}

@test "a cause without a probe fails the campaign, and gets a minimal program" {
    tamper_with_findings '"single_end_missing"' null
    run campaign --ompt-probe ./tampered --cc gcc --seeds "$(seeds_of GCC 1 'omp single')" \
        --require-explained --no-tools --no-report
    assert_status 1
    assert_matches '^scope_ends +NONE'
    assert_equal "$(grep -h '#pragma' results/minimal/scope_ends-*.c | grep -c 'omp single')" 1
    (($(grep -c '#pragma' results/minimal/scope_ends-*.c) <= 2))
}
