#!/usr/bin/env bats
# Builds for aarch64, with a real cross compiler.

load ../support/common
load adoption

setup_file() {
    [[ $(uname -m) != aarch64 ]] || skip_because "aarch64 is not foreign here"
    need_command autoconf aarch64-linux-gnu-gcc
    need_toolchain libomp-19
    export PROJECT=$BATS_FILE_TMPDIR/source HEADERS=$BATS_FILE_TMPDIR/include
    small_project "$PROJECT" <<<"AX_OMPT_PROBE([$LOCK], [echo action: OMPT], [echo action: none])"
    quietly "$OMPT_PROBE_BIN" --vendor "$PROJECT/ompt-probe"
    mkdir "$HEADERS"
    cp "$(dirname "$(toolchain_path libomp-19)")/../include/omp-tools.h" "$HEADERS"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

cross_configure() {
    run "$PROJECT/configure" --build="$(uname -m)-linux-gnu" --host=aarch64-linux-gnu CFLAGS=-O0 "$@"
    assert_status 0
}

@test "with no launcher, behaviour is unknown and declarations are measured" {
    cross_configure CPPFLAGS="-I$HEADERS"
    assert_contains "this is a cross build"
    assert_contains "action: none"
    assert_lock unknown
    assert_macro HAVE_DECL_OMPT_MUTEX_TEST_LOCK 1
    quietly ompt-probe-build/ompt-probe --version
    assert_contains "$(readelf -h ompt-probe-build/libompt-probe-vendored.a)" AArch64
}

@test "a launcher gets an ompt-probe that is built for the target" {
    need_command qemu-aarch64
    cross_configure OMPT_PROBE="$OMPT_PROBE_BIN" \
        OMPT_PROBE_LAUNCHER='qemu-aarch64 -L /usr/aarch64-linux-gnu'
    # Only a program that ran there can tell this of the target's libgomp.
    assert_contains "has no OMPT: it never called ompt_start_tool"
    assert_macro RUNTIME_VENDOR '"GNU"'
}

@test "without a vendored copy, libprobe is the target's, as pkg-config knows it" {
    need_command pkg-config
    small_project source <<<"AX_OMPT_PROBE([$LOCK])"
    printf '%s\n' ompt_probe=/target/bin/ompt-probe 'Name: ompt-probe' Description: 'Version: 1' \
        'Libs: -L/target/lib -lompt-probe' >ompt-probe.pc
    PROJECT=source PKG_CONFIG_LIBDIR=$PWD PKG_CONFIG_PATH='' PATH=$BUILD_DIR:$PATH cross_configure
    assert_contains "checking for ompt-probe... $OMPT_PROBE_BIN"
    assert_matches "$(<variables)" '^OMPT_PROBE_LIBS = -L/target/lib -lompt-probe'
}

@test "CMake cross builds the example" {
    need_command cmake
    copy_example cmake source
    cp -R "$PROJECT/ompt-probe" source
    run cmake -S source -B build -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
        -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_C_FLAGS="-I$HEADERS"
    assert_contains "this is a cross build"
    assert_lock unknown build/ompt-probe-config.h
    assert_macro HAVE_DECL_OMPT_MUTEX_TEST_LOCK 1 build/ompt-probe-config.h
    quietly cmake --build build
    assert_contains "$(readelf -h build/demo)" AArch64
}
