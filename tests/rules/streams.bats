# The rules, with events from text files and no runtime.
load ../support/common

# glibc then overwrites what is freed, so that a use of it shows.
play() {
    GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.perturb=85 "$BUILD_DIR/tests/rules/play" "$@"
}

setup() {
    cd "$BATS_TEST_DIRNAME" || return 1
}

@test "what the specification allows is no finding" {
    assert_silent play parts.events legal.events
}

@test "each rule is broken by a stream, and each probe that a rule lists is named, on libomp alone" {
    assert_silent play --cover parts.events broken.events libomp.events
}

@test "a wrong expectation, and a rule without a stream, fail" {
    printf 'case wrong\nuse vendor\n0 masked end\n=> clean\n' >"$BATS_TEST_TMPDIR/wrong.events"
    run play --cover parts.events "$BATS_TEST_TMPDIR/wrong.events"
    assert_status 1
    assert_contains "expected clean, got scope_begins"
    assert_contains "scope_ends: no case breaks this rule"
    assert_contains "single_end_missing: a rule lists this probe, and no case names it"
}
