# The maintainers' scripts.
EXTRA_DIST += scripts/lib/toolchains.bash
