#!/usr/bin/env bats
# --cache, which all front ends use.

load ../support/common
load adoption

setup() {
    need_toolchain clang-19 libomp-16 libomp-19
    cd "$BATS_TEST_TMPDIR" || return
}

# Usage: expect measured|reused VERDICT [OPTION...]
expect() {
    run "$OMPT_PROBE_BIN" --report --cc "${compiler-clang-19}" --only "$LOCK" --cache cache \
        --verbose --format results "${@:3}"
    assert_status 0
    assert_contains "probe $LOCK $2 "
    if [[ $1 == reused ]]; then
        refute_contains scenario/all.c
    else
        assert_contains scenario/all.c
    fi
}

@test "a library that changes at the same path, with the same date, is noticed" {
    runtime_folder libomp-19 lib
    touch -d 2001-01-01 lib/libomp.so.5
    local flags=(--ldflags "-Wl,-rpath,$PWD/lib,--as-needed")
    expect measured absent "${flags[@]}"
    expect reused absent "${flags[@]}"
    runtime_folder libomp-16 lib
    touch -d 2001-01-01 lib/libomp.so.5
    expect measured present "${flags[@]}"
}

@test "a compiler wrapper that turns to another runtime is noticed" {
    runtime_folder libomp-16 lib
    # shellcheck disable=SC2016
    printf '%s\n' '#!/bin/sh' 'exec clang-19 $MODULE_FLAGS "$@"' >wrapper
    chmod +x wrapper
    local compiler=./wrapper
    expect measured absent
    MODULE_FLAGS="-w -Wl,-rpath,$PWD/lib" expect measured present
}

@test "other flags measure again, and presets never enter the cache" {
    expect measured present --preset "$LOCK=present"
    expect reused absent
    expect measured absent --cflags -DOTHER
}

@test "a cut cache is replaced, and a file of another kind is left alone" {
    expect measured absent
    truncate -s 400 cache
    expect measured absent
    local text
    for text in precious "$(printf '%40s' 'A centred title')" "$(printf '\r\n%.0s' {1..20})precious"; do
        echo "$text" >cache
        run "$OMPT_PROBE_BIN" --report --cc clang-19 --only "$LOCK" --cache cache
        assert_status 2
        assert_contains "is no cache of ompt-probe"
        assert_equal "$(<cache)" "$text"
    done
}

@test "what Open MPI's wrappers take from their variables is noticed" {
    need_command g++
    # shellcheck disable=SC2016
    printf '%s\n' '#!/bin/sh' 'exec clang-19 $OMPI_CFLAGS "$@" $OMPI_LDFLAGS' >mpicc
    # shellcheck disable=SC2016
    printf '%s\n' '#!/bin/sh' 'exec ${OMPI_CXX:-clang++-19} "$@"' >mpicxx
    chmod +x mpicc mpicxx
    local compiler=./mpicc LOCK=single_end_missing
    expect measured absent --cxx ./mpicxx
    UNRELATED=1 expect reused absent --cxx ./mpicxx
    OMPI_CFLAGS=-fopenmp-version=45 expect measured absent --cxx ./mpicxx
    OMPI_CFLAGS=-fopenmp-version=45 OMPI_LDFLAGS=-Wl,-rpath,/other expect measured absent --cxx ./mpicxx
    expect measured absent --cxx ./mpicxx
    OMPI_CXX=g++ expect measured present --cxx ./mpicxx
    OMPI_CXX=g++ expect reused present --cxx ./mpicxx
}

@test "a cache serves another folder, and Fortran's flags are part of it" {
    need_command gfortran
    expect measured absent --fc gfortran
    mkdir other
    mv cache other
    cd other
    expect reused absent --fc gfortran
    expect measured absent --fc gfortran --fcflags -fno-backslash
}

@test "an unknown verdict is tried again until its cause has passed" {
    gcc -shared -fPIC -xc - -o trouble.so <<'END'
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
__attribute__((constructor)) static void die(int count, char **words)
{
    if (count > 1 && strncmp(words[1], "test_lock", 9) == 0 && access(getenv("TROUBLE"), F_OK) == 0)
        raise(SIGKILL);
}
END
    export TROUBLE=$PWD/trouble
    touch trouble
    LD_PRELOAD=$PWD/trouble.so expect measured unknown
    assert_matches "$(<cache)" "probe\\+$LOCK\\+unknown"
    rm trouble
    LD_PRELOAD=$PWD/trouble.so expect measured absent
    LD_PRELOAD=$PWD/trouble.so expect reused absent
}

@test "an unknown verdict whose cause cannot pass costs no new measurement" {
    local LOCK=target_task_missing
    expect measured unknown --offload none
    expect reused unknown --offload none
    LOCK=scope_events_missing
    expect measured unknown
    expect reused unknown
    LOCK=depend_all_memory_wrong
    expect measured unknown --cflags -fopenmp-version=50
    expect reused unknown --cflags -fopenmp-version=50
    local without_ompt=("$OMPT_PROBE_BIN" --report --cc gcc --only single_end_missing --cache cache)
    run "${without_ompt[@]}"
    run "${without_ompt[@]}" --verbose
    assert_status 3
    refute_contains scenario/all.c
}
