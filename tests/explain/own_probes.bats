#!/usr/bin/env bats
# --probe-dir: users' own probe files.

load ../support/common
load ../verdicts/verdicts

EXAMPLE=$SOURCE_DIR/examples/probes

setup() {
    need_toolchain clang-19 gcc
    cd "$BATS_TEST_TMPDIR" || return 1
    mkdir probes tmp
    export TMPDIR=$PWD/tmp
}

# Usage: write_probe NAME SCENARIO_HALF JUDGE_BODY [JUDGE_HALF]. The scenario notes value().
write_probe() {
    cat >"${FOLDER:-probes}/$1.c" <<END
#include "probe.h"
#ifdef PROBE_SCENARIO
$2
SCENARIO($1)
{
#pragma omp parallel num_threads(1)
    note("value", value());
}
#else
${4-}
RUN($1);
PROBE(own_$1, .runs = {&run_$1}, .summary = "A test.")
{
    $3
}
#endif
END
}

ONE='static int value(void) { return 1; }'
EXPECT_ONE='expect(log, EVENT(note, .value = IS(1)));'

measure_own() {
    run --separate-stderr "$OMPT_PROBE_BIN" --report --cc clang-19 --format results \
        --probe-dir "${FOLDER:-probes}" --only 'own_*' "$@"
}

# Usage: assert_refused PART...
assert_refused() {
    local part
    assert_status 2
    assert_equal "$(wc -l <<<"${stderr?}")" 1
    for part in "$@"; do
        assert_contains "$stderr" "$part"
    done
    assert_silent ls -A tmp
}

list_own() {
    run --separate-stderr "$OMPT_PROBE_BIN" --list --probe-dir probes "$@"
}

@test "the example gets a verdict, macros, and an answer from libprobe" {
    "$OMPT_PROBE_BIN" --report --cc clang-19 --probe-dir "$EXAMPLE" --only masked_events_wrong \
        --format header -o config.h
    assert_matches "$(<config.h)" '^#define OMPT_PROBE_OK_MASKED_EVENTS_WRONG +1'
    assert_matches "$(<config.h)" '^#define OMPT_PROBE_BUG_MASKED_EVENTS_WRONG +0'
    cat >tool.c <<'END'
#include "config.h"
#include <ompt-probe.h>
#include <omp.h>
#include <stdio.h>
int main(void)
{
#pragma omp parallel num_threads(1)
    omp_get_thread_num();
    ompt_probe_t *probe = ompt_probe_open(NULL, OMPT_PROBE_RESULTS);
    puts(ompt_probe_workaround(probe, "masked_events_wrong"));
    return ompt_probe_query(probe, "masked_events_wrong") != OMPT_PROBE_ABSENT;
}
END
    local runtime
    runtime=$(dirname "$(clang-19 -print-file-name=libomp.so)")
    clang-19 -fopenmp tool.c -o tool -idirafter "$SOURCE_DIR/libprobe" -L"$BUILD_DIR/.libs" \
        -lompt-probe -Wl,-rpath,"$BUILD_DIR/.libs" -Wl,-rpath,"$runtime"
    run ./tool
    assert_status 0
    assert_contains "Count the time of masked regions"
}

@test "the example is present with GCC's code, which never calls the runtime for master" {
    need_toolchain libomp-19
    run "$OMPT_PROBE_BIN" --report --cc gcc --runtime "$(toolchain_path libomp-19)" \
        --probe-dir "$EXAMPLE" --only masked_events_wrong --format results
    assert_contains "probe masked_events_wrong present"
}

@test "files do not see each other's variables, functions or macros, nor ours" {
    write_probe a 'static int state = 1; static int value(void) { return state; }' \
        'expect(log, EVENT(note, .value = IS(WANTED)));' '#define WANTED 1'
    write_probe b $'static int state;\n#define value() state' \
        'expect(log, EVENT(note, .value = IS(WANTED)));' $'#ifndef WANTED\n#define WANTED 0\n#endif'
    write_probe c "$ONE static void parallel_invoker_body(int other) { (void)other; }" \
        'expect(log, EVENT(note, .value = IS(fail())));' 'int fail(void) { return 1; }'
    write_probe d 'static int value(void) { return 2; }' \
        'expect(log, EVENT(note, .value = IS(fail())));' 'int fail(void) { return 2; }'
    measure_own --only parallel_invoker_wrong
    assert_equal "$(awk '$1 == "probe" { print $3 }' <<<"$output" | uniq -c | xargs)" "5 absent"
}

@test "each file is compiled once for each half, and cannot call into another" {
    write_probe a "$ONE" "$EXPECT_ONE"
    write_probe b "$ONE" 'expect(log, EVENT(note, .value = IS(getppid() > 0)));' '#include <unistd.h>'
    write_probe c "$ONE" 'expect(log, EVENT(note, .value = IS(getppid() + 1)));' \
        'int getppid(void) { return 0; }'
    measure_own --verbose
    assert_equal "$(grep -c '^probe own_. absent' <<<"$output")" 3
    assert_equal "$(grep -c -- ' -shared ' <<<"$stderr")" 3
    assert_equal "$(grep -c -- ' -c .*/host-[0-9]*\.c ' <<<"$stderr")" 4 # one is the control run's

    write_probe b "$ONE" 'expect(log, EVENT(note, .value = IS(_one())));' 'int _one(void);'
    write_probe a "$ONE" "$EXPECT_ONE" 'int _one(void) { return 1; }'
    list_own
    assert_refused "probes/b.c" "undefined symbol: _one"
}

@test "an id or a run's name that is taken is refused" {
    write_probe a "$ONE" "$EXPECT_ONE"
    sed 's/RUN(a/RUN(b/; s/run_a/run_b/' probes/a.c >probes/b.c
    list_own
    assert_refused "probes/b.c: own_a is the id of another probe"
    sed 's/own_a/own_b/' probes/a.c >probes/b.c
    list_own
    assert_refused "probes/b.c: a is the name of another run"
    rm probes/b.c
    sed -i 's/own_a/test_lock_kind_wrong/' probes/a.c
    list_own
    assert_refused "test_lock_kind_wrong is the id of another probe"
}

@test "a probe keeps its id and its run's name when later built-in ones take them" {
    write_probe locks "$ONE" 'expect(log, EVENT(note, .value = IS(2)));'
    sed -i 's/own_locks/lock_events_wrong/; s/"A test."/&, .workaround = "Mine."/' probes/locks.c
    local options=(--cc clang-19 --probe-dir probes --only '*lock_events_wrong')
    local expected=$'nest_lock_events_wrong absent\nlock_events_wrong present'
    "$OMPT_PROBE_BIN" --report "${options[@]}" --format results -o results
    assert_equal "$(verdicts_of results)" "$expected"
    assert_equal "$("$OMPT_PROBE_BIN" --list --probe-dir probes | wc -l)" "$("$OMPT_PROBE_BIN" --list | wc -l)"
    run "$OMPT_PROBE_BIN" --report --from results --only lock_events_wrong --format json
    assert_contains '"workaround": "Mine."'
    # Nothing of the built-in probe is said of it.
    assert_contains '"harm": "", "symptom": ""'
    run "$OMPT_PROBE_BIN" --explain lock_events_wrong --from results
    assert_contains "not a built-in probe"
    refute_contains Specification

    "$OMPT_PROBE_BIN" --build bundle "${options[@]}"
    "$OMPT_PROBE_BIN" --run bundle
    assert_equal "$(verdicts_of bundle)" "$expected"
    run "$OMPT_PROBE_BIN" --explain nest_lock_events_wrong --from bundle
    assert_contains omp_set_nest_lock
}

@test "a mistake in a judge gets the compiler's message, with the file and the line" {
    local compiler
    sed 's/masked_events_wrong/own_fine/' "$EXAMPLE/masked_thread.c" >probes/a.c
    for compiler in gcc clang-19; do
        export CC_FOR_BUILD=$compiler
        write_probe b "$ONE" 'expect(log, BEGIN(wrok));'
        list_own
        assert_refused "probes/b.c:14: error: " EVENT_wrok
        write_probe b "$ONE" 'expect_sometimes(log);'
        list_own
        assert_refused "probes/b.c:14: error: " expect_sometimes
        write_probe b "$ONE" 'expect(log, EVENT(work, .kind = WORK_LOOP));'
        list_own
        assert_refused "probes/b.c:14: error: " "takes IS(value)"
        write_probe b "$ONE" 'expect(log, EVENT(work, .count = 0));'
        list_own
        assert_refused "probes/b.c:14: error: " "takes IS(value)"
    done
    write_probe b "$ONE" 'elsewhere();' 'void elsewhere(void);'
    list_own
    assert_refused "probes/b.c" "undefined symbol: elsewhere"
}

@test "a mistake in a scenario makes only that file's probes unknown, with the compiler's message" {
    write_probe a "$ONE" "$EXPECT_ONE"
    write_probe b '' "$EXPECT_ONE"
    write_probe c "$ONE" "$EXPECT_ONE"
    sed -i 's/SCENARIO(c)/SCENARIO(other)/' probes/c.c
    measure_own
    assert_status 0
    assert_matches '^probe own_a absent'
    assert_matches "^probe own_b unknown .*does not compile: .*probes/b.c:7:.*'value'"
    assert_matches '^probe own_c unknown .*does not compile: .*scenario_c.*probes/c.c'
}

@test "a judge that crashes, loops, exits or prints disturbs nothing else" {
    write_probe all "$ONE" "puts(\"chatter\"); $EXPECT_ONE" $'#include <stdlib.h>\n#include <unistd.h>'
    sed -i '$d' probes/all.c
    cat >>probes/all.c <<END
#define ON_ALL .runs = {&run_all}, .summary = "A test."
PROBE(own_crash, ON_ALL) { $EXPECT_ONE need(log, EVENT(any, .thread = IS(first_of(log, EVENT(work))->thread))); }
PROBE(own_loop, ON_ALL) { for (;;) { (void)log; pause(); } }
PROBE(own_exit, ON_ALL) { $EXPECT_ONE exit(0); }
PROBE(own_scribble, ON_ALL) { ((struct event *)need(log, EVENT(note)))->value = 0; }
PROBE(own_last, ON_ALL) { $EXPECT_ONE }
#endif
END
    measure_own --timeout 2
    assert_status 0
    assert_matches '^probe own_all absent'
    assert_matches "^probe own_crash unknown .*the probe's judge crashed"
    assert_matches "^probe own_loop unknown .*the probe's judge did not end within 2 s"
    assert_matches "^probe own_exit unknown .*the probe's judge exited"
    assert_matches '^probe own_last absent'
    refute_contains chatter
    assert_contains "$stderr" chatter
    assert_equal "$(find . -type f ! -name 'separate-stderr-*')" ./probes/all.c
    assert_silent ls -A tmp
}

@test "a judge does not see what an earlier one left in a static variable" {
    write_probe all "$ONE" "$EXPECT_ONE" 'static int calls;'
    sed -i '$d' probes/all.c
    cat >>probes/all.c <<'END'
#define ON_ALL .runs = {&run_all}, .summary = "A test."
PROBE(own_first, ON_ALL) { expect(log, EVENT(note, .value = IS(++calls))); }
PROBE(own_second, ON_ALL) { expect(log, EVENT(note, .value = IS(++calls))); }
#endif
END
    measure_own
    assert_equal "$(grep -c '^probe own_[a-z]* absent' <<<"$output")" 3
}

@test "a bundle carries its own probes, and needs neither their folder nor a compiler" {
    cp "$EXAMPLE/masked_thread.c" probes
    "$OMPT_PROBE_BIN" --build built --cc clang-19 --probe-dir probes --only masked_events_wrong
    mv built bundle
    mv probes edited
    PATH=/nowhere "$OMPT_PROBE_BIN" --run bundle
    assert_equal "$(verdicts_of bundle)" "masked_events_wrong absent"
    run env PATH=/nowhere "$OMPT_PROBE_BIN" --explain masked_events_wrong --from bundle
    assert_contains "#pragma omp master"

    sed -i 's/expect_count(log, 2/expect_count(log, 3/' edited/masked_thread.c
    run "$OMPT_PROBE_BIN" --report --from bundle --probe-dir edited --format results
    assert_contains "probe masked_events_wrong present"

    cp bundle/own-probes index
    sed '1s/.$/x/' index >bundle/own-probes
    cp bundle/own-probes-1.so library
    : >bundle/own-probes-1.so # another version's judges are compiled again, and never loaded
    run "$OMPT_PROBE_BIN" --explain masked_events_wrong --from bundle
    assert_contains "masked_events_wrong: absent"
    assert_contains "#pragma omp master"
    "$OMPT_PROBE_BIN" --run bundle
    assert_equal "$(verdicts_of bundle)" "masked_events_wrong absent"
    cp library bundle/own-probes-1.so
    sed '$d' index >bundle/own-probes
    run --separate-stderr "$OMPT_PROBE_BIN" --run bundle
    assert_refused "own-probes is damaged"
    cp index bundle/own-probes
    truncate -s 5000 bundle/own-probes-1.so
    run --separate-stderr "$OMPT_PROBE_BIN" --report --from bundle
    assert_refused "own-probes-1.so is damaged"
}

@test "the judges get a compiler for this machine, though --cc is for another" {
    write_probe a "$ONE" "$EXPECT_ONE"
    list_own --cc "clang-19 --target=s390x-linux-gnu"
    assert_status 0
    assert_matches '^own_a '
    CC_FOR_BUILD=false list_own
    assert_refused "name one in CC_FOR_BUILD (false: "
}

@test "any name of a folder will do, and so will any line end and a byte order mark" {
    # shellcheck disable=SC2016 # it must stay text
    FOLDER=$'a "b" \\ $(c) \'d\' ??- \xff'
    mkdir "$FOLDER"
    write_probe a "$ONE" "$EXPECT_ONE"
    sed -i $'s/$/\r/; 1s/^/\xef\xbb\xbf/' "$FOLDER/a.c"
    measure_own --probe-dir "$FOLDER/."
    assert_matches '^probe own_a absent'
    tr -d '\n' <"$FOLDER/a.c" >probes/carriage-returns.c
    run "$OMPT_PROBE_BIN" --reproducer own_a --probe-dir probes
    assert_matches '^PROBE\(own_a,.*\)$'
}

@test "a folder without probes is refused" {
    list_own
    assert_refused "probes: the folder has no .c file"
    touch probes/empty.c
    list_own
    assert_refused "declares a PROBE"
    list_own --probe-dir probes/empty.c
    assert_refused "not a folder"
    list_own --probe-dir missing
    assert_refused "missing: No such file"
}
