#!/usr/bin/env bats
# Each step of scripts/lint must find a fault that is planted in a small tree.

load ../support/common

setup() {
    need_command clang-format-19 clang-tidy-19 shellcheck
    need_toolchain clang-19 gcc
    mkdir -p "$BATS_TEST_TMPDIR"/tree/{scripts/lib,new,probes/host}
    cd "$BATS_TEST_TMPDIR/tree" || return 1
    cp "$SOURCE_DIR"/.clang-{format,tidy} .
    cp "$SOURCE_DIR"/scripts/{lint,lint-flags.txt} scripts
    cp "$SOURCE_DIR/scripts/lib/toolchains.bash" scripts/lib
}

@test "every step finds its fault in files that no list names" {
    printf 'int unannounced(int *only_read) { return *only_read; }\n' >new/bad.c
    printf '#!/bin/sh\ncd somewhere\n' >new/script
    run scripts/lint
    assert_status 1
    assert_equal "$(grep -c '^FAIL: lint with' <<<"$output")" 5
    assert_contains readability-non-const-parameter
    assert_contains "In new/script line 2"
}

@test "a folder's lint-flags.txt adds flags, and can exempt a file" {
    printf 'const int answer = ANSWER;\n' >new/needy.c
    printf '#error on purpose\n' >new/broken.c
    run -1 scripts/lint new/needy.c
    printf 'broken.c skip\n*.c -DANSWER=42' >new/lint-flags.txt
    run scripts/lint new/needy.c new/broken.c
    assert_status 0
    assert_equal "$(grep -c '^PASS: lint with' <<<"$output")" 5
}

@test "a probe's scenario half is analyzed through all.c" {
    printf '#include "one.c"\n' >probes/host/all.c
    cat >probes/host/one.c <<'END'
#ifdef PROBE_SCENARIO
int scenario(void);
int scenario(void)
{
    const int *nothing = 0;
    return *nothing;
}
#endif
END
    run scripts/lint probes/host/one.c
    assert_status 1
    assert_contains clang-analyzer-core.NullDereference
}
