# quickstart, the linter, and `make matrix`.
EXTRA_DIST += quickstart \
	scripts/lib/fetch.bash \
	scripts/lib/packages.bash \
	scripts/lib/tally.awk \
	scripts/lib/toolchains.bash \
	scripts/lint \
	scripts/lint-flags.txt \
	scripts/matrix \
	scripts/starts-tool.c

PHONY_TARGETS += matrix
matrix: all
	$(srcdir)/scripts/matrix ./ompt-probe$(EXEEXT) matrix
	$(MAKE) $(AM_MAKEFLAGS) installed-results

CLEAN_HOOKS += remove-matrix
remove-matrix:
	rm -rf matrix
