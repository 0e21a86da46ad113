#!/usr/bin/env bats
# Other processors, another C library, and a compiler that lacks a clause.

load toolchains

setup_file() {
    need_toolchain clang-19
    need_command jq
}

# Usage: assert_identity_outlasts_strip STRIP COMPILER FLAG...
assert_identity_outlasts_strip() {
    local value identities=()
    for value in 1 2; do
        "${@:2}" -g -shared -fPIC -Wl,--build-id=none -xc - -o runtime.so \
            <<<"int omp_get_thread_num(void) { return $value; }"
        identities+=("$(identified runtime.so .runtime.identity)")
    done
    "$1" -o stripped.so runtime.so
    assert_matches "${identities[1]}" '^hash-'
    assert_equal "$(identified stripped.so .runtime.identity)" "${identities[1]}"
    refute_contains "${identities[0]}" "${identities[1]}"
}

@test "strip keeps the identity where the headers are mapped with the code" {
    need_command aarch64-linux-gnu-gcc
    assert_identity_outlasts_strip aarch64-linux-gnu-strip aarch64-linux-gnu-gcc
    assert_identity_outlasts_strip strip gcc -Wl,-z,noseparate-code
}

@test "the imports of an s390x program at a fixed address are seen, with either hash table" {
    need_command s390x-linux-gnu-ld
    local compile=(clang-19 --target=s390x-linux-gnu -c -xc -) style
    "${compile[@]}" -fPIC -o runtime.o <<<'void __kmpc_barrier(void) {}'
    "${compile[@]}" -fno-pic -o program.o <<<'void __kmpc_barrier(void), (*volatile call)(void);
        void _start(void) { call = __kmpc_barrier; __kmpc_barrier(); }'
    s390x-linux-gnu-ld -shared runtime.o -o runtime.so
    for style in gnu sysv; do
        s390x-linux-gnu-ld --hash-style=$style --export-dynamic program.o runtime.so -o program
        assert_equal "$style: $("$BUILD_DIR/tests/toolchains/code_style" program)" "$style: clang"
    done
}

@test "so is an import whose address such a program takes on this machine" {
    gcc -fno-pic -no-pie -fopenmp -xc - -o program \
        <<<'void GOMP_barrier(void), (*volatile call)(void); int main(void) { call = GOMP_barrier; }'
    assert_equal "$(identified program .code_style)" gcc
}

@test "a --runtime is held against the architecture that a big-endian program really has" {
    need_command s390x-linux-gnu-ld
    clang-19 --target=s390x-linux-gnu -c -xc - -o program.o <<<'void _start(void) {}'
    s390x-linux-gnu-ld program.o -o program
    assert_refused "(22, 64 bits)" "$OMPT_PROBE_BIN" --check \
        --runtime "$(clang-19 -print-file-name=libomp.so)" -- ./program
}

@test "every host scenario and the recorder compile against musl" {
    need_command musl-gcc
    run "$OMPT_PROBE_BIN" --build bundle --cc musl-gcc --only host
    assert_status 0
    assert_matches '^Built ([0-9]+) of \1 runs'
}

@test "mock: no scenario needs the device clause, which Cray's compiler lacks" {
    write_script cray-like <<'END'
for word; do
    case $word in
    *.c) if clang-19 "$@" -E -o - 2>/dev/null | grep -E '^ *#pragma omp .*\<device *\('; then exit 1; fi ;;
    esac
done
exec clang-19 "$@"
END
    run "$OMPT_PROBE_BIN" --build bundle --cc ./cray-like --offload host --only target,tracing
    assert_status 0
    assert_matches '^Built ([0-9]+) of \1 runs'
}
