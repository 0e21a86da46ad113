# shellcheck shell=bash
# What every bats file loads: `load ../support/common`. See docs/testing.md.

bats_require_minimum_version 1.8.0

: "${SOURCE_DIR:=$(cd "${BASH_SOURCE[0]%/*}/../.." && pwd)}"
: "${BUILD_DIR:=$SOURCE_DIR/build}"
: "${TEST_RUN_DIR:=$BATS_RUN_TMPDIR/shared}"
[[ $BUILD_DIR == /* ]] || BUILD_DIR=$PWD/$BUILD_DIR

# shellcheck source=scripts/lib/toolchains.bash
source "$SOURCE_DIR/scripts/lib/toolchains.bash"
# shellcheck source=tests/support/assertions.bash
source "$SOURCE_DIR/tests/support/assertions.bash"
# shellcheck source=tests/support/needs.bash
source "$SOURCE_DIR/tests/support/needs.bash"

clean_environment() {
    unset "${!OMPT_PROBE@}" "${!OMP_@}" "${!KMP_@}" "${!GOMP_@}" "${!LIBOMPTARGET_@}" \
        CC CXX FC CPPFLAGS CFLAGS CXXFLAGS FCFLAGS LDFLAGS LIBS CONFIG_SITE DESTDIR \
        MAKEFLAGS MFLAGS MAKELEVEL TESTS TEST_LOGS NO_COLOR
    export SOURCE_DIR BUILD_DIR TEST_RUN_DIR
    export OMPT_PROBE_BIN=$BUILD_DIR/ompt-probe
    export OMPT_PROBE_TEST_CACHE=$TOOLCHAIN_CACHE
    export PATH=$TOOLCHAIN_CACHE/bin:$PATH
}

# bats loads this file again for each test, and what setup_file exported must survive that.
if [[ ${TEST_CLEANED_FOR-} != "$BATS_TEST_FILENAME" ]]; then
    clean_environment
    export TEST_CLEANED_FOR=$BATS_TEST_FILENAME
fi
export XDG_DATA_HOME=${BATS_TEST_TMPDIR:-${BATS_FILE_TMPDIR:-$BATS_RUN_TMPDIR}}/xdg-data

# Every folder is named, so that one that was given to configure cannot lead out of the prefix.
install_into() {
    make -C "$BUILD_DIR" install DESTDIR= prefix="$1" exec_prefix="$1" bindir="$1/bin" \
        libdir="$1/lib" libexecdir="$1/libexec" includedir="$1/include" datarootdir="$1/share" \
        datadir="$1/share" mandir="$1/share/man" docdir="$1/share/doc/ompt-probe"
}

# Prints the prefix of an installed copy. All tests of a run share it, so none may change it.
installed_prefix() {
    local prefix=$TEST_RUN_DIR/prefix
    mkdir -p "$TEST_RUN_DIR"
    (
        flock 9 || exit 1
        [[ ! -e $prefix.done ]] || exit 0
        if ! install_into "$prefix" >"$prefix.log" 2>&1; then
            fail "make install failed:" "$(<"$prefix.log")" || exit 1
        fi
        touch "$prefix.done"
    ) 9>"$prefix.lock" || return 1
    printf '%s\n' "$prefix"
}
