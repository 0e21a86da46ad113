#!/usr/bin/env bats
# Each repair as events in and events out, with no runtime. The cases are in *.events:
#
#   case NAME             starts one; `piece NAME` starts lines that cases take with `use NAME`
#     EVENT               the runtime sends it, and the tool gets it; as --trace prints it
#   - EVENT               only sent. An id is an object of the runtime's
#   + EVENT               only got. An id is the value in the data, which the tool has set to the
#                         object's number, or to `hint`. `value` is the running task's flags
#     runtime KIND        libomp (the default); copying, which only has libomp's name; or other,
#                         whose entry points end the process
#     repairs LIST, verdicts ID=VERDICT, sometimes CALLBACK, tool OMPDataPerf      before `initialize`
#     put OBJECT=VALUE    the runtime writes that
#     holds OBJECT=VALUE, devices COUNT       what is expected at this point

load ../support/common

HERE=$SOURCE_DIR/tests/repair

# Usage: split_cases FILE. Writes each case into a file of its name.
split_cases() {
    mkdir cases
    awk '/^(#|$)/ { next }
        $1 == "piece" { piece = $2; next }
        $1 == "case" { piece = ""; close(file); file = "cases/" substr($0, 6); next }
        { text = $1 == "use" ? pieces[$2] : $0 "\n" }
        piece != "" { pieces[piece] = pieces[piece] text; next }
        { printf "%s", text >file }' "$HERE/pieces.events" "$1"
}

# Usage: play FILE
play() {
    local name failures=0
    cd "$BATS_TEST_TMPDIR" || return 1
    split_cases "$1"
    for name in cases/*; do
        if ! "$BUILD_DIR/tests/repair/replay" <"$name" >played ||
            ! diff <(sed -n 's/^want //p' played) <(sed -n 's/^got //p' played); then
            echo "in: ${name#*/}"
            failures=$((failures + 1))
        fi
    done
    ((failures == 0))
}

@test "regions and their data" {
    play "$HERE/regions.events"
}

@test "tasks" {
    play "$HERE/tasks.events"
}

@test "worksharing" {
    play "$HERE/work.events"
}

@test "devices" {
    play "$HERE/devices.events"
}

@test "a case fails if the tool gets less than it expects" {
    printf '%s\n' 'case wrong' '  use start' '+ flush' >"$BATS_TEST_TMPDIR/wrong.events"
    run -1 play "$BATS_TEST_TMPDIR/wrong.events"
    assert_contains '< flush'
}
