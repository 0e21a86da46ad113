#!/usr/bin/env bats
# The whole program, with its judges, under AddressSanitizer and UndefinedBehaviorSanitizer.

load engine

setup_file() {
    need_toolchain clang-19
    cd "$BATS_FILE_TMPDIR" || return
    write_script sanitizing-cc <<'END'
exec gcc -fsanitize=address,undefined -fno-sanitize-recover=all "$@"
END
    sh "$SOURCE_DIR/cli/vendor/build-engine.sh" "$PWD" "$PWD/sanitizing-cc" >build.log
}

# The sanitizers of older compilers cannot cope with the address randomization of newer kernels.
# The program keeps its texts until it ends, so leaks are not looked for.
sanitized() {
    local fixed_addresses=()
    setarch -R true 2>/dev/null && fixed_addresses=(setarch -R)
    ASAN_OPTIONS=detect_leaks=0:exitcode=99 UBSAN_OPTIONS=exitcode=99 \
        "${fixed_addresses[@]}" "$BATS_FILE_TMPDIR/ompt-probe" "$@"
}

@test "building, running, judging and writing are clean, and give the usual output" {
    sanitized --build bundle --cc clang-19
    sanitized --run bundle --timeout 60
    local format
    for format in text json header results; do
        sanitized --report --from bundle --format $format -o sanitized
        "$OMPT_PROBE_BIN" --report --from bundle --format $format -o plain
        cmp sanitized plain
    done
    assert_refused "did you mean" sanitized --report --from bundle --only test_lock_kind_worng
}
