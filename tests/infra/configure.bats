#!/usr/bin/env bats

load ../support/common

@test "configure refuses a host that is not Linux with ELF" {
    need_toolchain gcc
    [[ ! -e $SOURCE_DIR/config.status ]] || skip "the source tree is configured in place"
    cd "$BATS_TEST_TMPDIR"
    run "$SOURCE_DIR/configure" CC='gcc -U__ELF__'
    assert_status 1
    assert_contains "ompt-probe needs Linux with ELF binaries"
}
