#!/usr/bin/env bats
# What release 0.1.0 offered still works. The release is built from the repository's history.
# files.bats has the files that it wrote.

load ../support/common
load ../adoption/adoption
load ../verdicts/verdicts

RELEASE=1b2a181
ONLY=mandatory_callback_refused,omp_version_stale,initial_device_num_wrong,masked_events_wrong
# On Debian, its programs get target callbacks only by the link that the engine gives them.
ONLY+=,target_info_missing
VERDICTS='initial_device_num_wrong present
mandatory_callback_refused absent
masked_events_wrong absent
omp_version_stale present
target_info_missing present'

setup_file() {
    [[ -e $SOURCE_DIR/.git ]] || skip_because "a tarball has no history to build the release from"
    need_command git automake libtoolize cmake meson ninja pkg-config jq
    need_toolchain clang-19
    git -C "$SOURCE_DIR" cat-file -e $RELEASE || missing_dependency "the commit $RELEASE"
    export OLD=$BATS_FILE_TMPDIR/release WRITTEN=$BATS_FILE_TMPDIR/written
    mkdir "$OLD" "$WRITTEN"
    git -C "$SOURCE_DIR" archive $RELEASE | tar -x -C "$OLD"
    cd "$OLD" || return
    quietly autoreconf --install
    quietly ./configure --disable-measurement --disable-static CC=clang-19 CFLAGS=-O0
    quietly make -j2

    cd "$WRITTEN" || return
    cp -R "$OLD/examples/probes" own
    quietly "$OLD/ompt-probe" --build bundle --cc clang-19 --offload host --probe-dir own --only $ONLY
    rm -r own
    quietly "$OLD/ompt-probe" --run bundle
    "$OLD/ompt-probe" --report --from bundle --format results -o results
    use_installation "$(installed_prefix)"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    export CMAKE_GENERATOR=Ninja
}

# Usage: build_examples, in the folders autotools, cmake and meson.
build_examples() {
    (cd autotools && quietly autoreconf --install && quietly ./configure CC=clang-19 CFLAGS=-O0 &&
        quietly make)
    assert_lock absent autotools/ompt-probe-config.h
    assert_contains "$(LD_LIBRARY_PATH=$(installed_prefix)/lib autotools/demo)" "waits: 1, tests: 1"
    CC=clang-19 quietly cmake -S cmake -B cmake/build
    quietly cmake --build cmake/build
    assert_contains "$(cmake/build/demo)" "on this runtime: $LOCK is absent"
    CC=clang-19 quietly meson setup meson/build meson
    quietly ninja -C meson/build
    assert_contains "$(meson/build/demo)" "num_devices_wrong is present"
}

@test "its examples build and run with today's installation" {
    cp -R "$OLD/examples/." .
    build_examples
    quietly make -C profiler CC=clang-19 CFLAGS=
    OMP_CANCELLATION=true OMP_TOOL_LIBRARIES=$PWD/profiler/libprofiler.so run profiler/demo
    assert_status 0
    assert_contains teams_extra_parallel
}

@test "a copy that it vendored is upgraded, and its examples build with that" {
    local example path
    cp -R "$OLD/examples/." .
    quietly "$OMPT_PROBE_BIN" --vendor fresh
    for example in autotools cmake meson; do
        quietly "$OLD/ompt-probe" --vendor $example/ompt-probe
        quietly "$OMPT_PROBE_BIN" --vendor $example/ompt-probe
        diff -r fresh $example/ompt-probe
    done
    for path in VERSION MANIFEST LICENSE ompt-probe.{c,h,am} m4/ax_ompt_probe.m4 CMakeLists.txt \
        cmake cli/vendor/build-engine.sh engine libprobe probes; do
        [[ -e fresh/$path ]] || fail "a copy lacks $path"
    done
    sed -i 's|^AC_PROG_CC|AC_CONFIG_MACRO_DIRS([ompt-probe/m4])\n&|' autotools/configure.ac
    echo 'include ompt-probe/ompt-probe.am' >>autotools/Makefile.am
    unset ACLOCAL_PATH PKG_CONFIG_PATH CMAKE_PREFIX_PATH
    build_examples
}

@test "own probes that use its includes and each word of its vocabulary keep their verdicts" {
    local options=(--report --cc clang-19 --timeout 2 --probe-dir own --only 'words_*,masked_*'
        --format results)
    mkdir own
    cp "$OLD/examples/probes/masked_thread.c" "$OLD/tests/explain/probes/words.c" own
    sed -i 's|^#ifdef PROBE_SCENARIO|&\n#include "recorder/device_tracing.h"|' own/masked_thread.c
    "$OLD/ompt-probe" "${options[@]}" -o before
    "$(installed_prefix)/bin/ompt-probe" "${options[@]}" -o after
    assert_contains "$(verdicts_of before)" "masked_events_wrong absent"
    assert_equal "$(verdicts_of after | grep -E '^(words_|masked_events_wrong)')" "$(verdicts_of before)"
}

held_by() {
    "$OMPT_PROBE_BIN" --report --from "$1" --format json | jq -r '.probes[] | "\(.id) \(.stored // .verdict)"' | sort
}

@test "its bundle is judged again, and its programs and compiled judges run again" {
    cp -R "$WRITTEN/bundle" .
    assert_equal "$(held_by bundle)" "$VERDICTS"
    rm -r bundle/logs
    quietly "$OMPT_PROBE_BIN" --run bundle
    assert_equal "$(held_by bundle)" "$VERDICTS"
    run "$OMPT_PROBE_BIN" --explain masked_events_wrong --from bundle
    assert_contains "#pragma omp master"
}

@test "a program built with its libprobe gets answers from its store through today's" {
    cat >ask.c <<'END'
#include <ompt-probe.h>
#include <stdio.h>
int main(void)
{
#pragma omp parallel num_threads(1)
    puts(ompt_probe_verdict_name(ompt_probe_query(ompt_probe_open(NULL, NULL), "masked_events_wrong")));
}
END
    clang-19 -fopenmp ask.c -o ask -idirafter "$OLD/libprobe" -L"$OLD/.libs" -lompt-probe \
        -Wl,-rpath,"$(dirname "$(clang-19 -print-file-name=libomp.so)")"
    export OMPT_PROBE_PATH=$PWD/store
    assert_equal "$(LD_LIBRARY_PATH=$(installed_prefix)/lib ./ask)" unknown
    quietly "$OLD/ompt-probe" --save --from "$WRITTEN/results"
    assert_equal "$(LD_LIBRARY_PATH=$(installed_prefix)/lib ./ask)" absent
}
