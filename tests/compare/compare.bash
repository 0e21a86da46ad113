# shellcheck shell=bash
# Real results of libomp 16, 18 and 23 with clang 19's code, and one with hostile text.

load ../engine/engine

setup_file() {
    need_toolchain clang-19 libomp-16 libomp-18 libomp-23
    local release
    cd "$BATS_FILE_TMPDIR" || return 1
    "$OMPT_PROBE_BIN" --build bundle --cc clang-19 \
        --only "$FEW,ordered_events_broken,teams_extra_parallel"
    for release in 16 18 23; do
        "$OMPT_PROBE_BIN" --run bundle --runtime "$(toolchain_path "libomp-$release")"
        "$OMPT_PROBE_BIN" --report --from bundle --format results -o "$release"
    done
    local text='"</title></script><script>document.title=1</script>]]> | \\" \\xff\\xef\\xbf\\xbf\\x01\\nnot ok"'
    sed "/^probe /s/ reason=.*//; /^probe /s@\$@ reason=$text@; /^runtime /s@path=[^ ]*@path=$text@" \
        16 >'<i>|hostile'
    export R=$BATS_FILE_TMPDIR HOSTILE=$BATS_FILE_TMPDIR/'<i>|hostile'
}
