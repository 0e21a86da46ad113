BATS_TESTS += tests/compare/compare.bats tests/compare/page.bats
EXTRA_DIST += tests/compare/compare.bash
