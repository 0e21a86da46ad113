include bench/libprobe.mk

EXTRA_DIST += bench/engine
PHONY_TARGETS += bench bench-engine
bench-engine: all
	$(srcdir)/bench/engine ./ompt-probe$(EXEEXT)

# One after the other, also under make -j.
bench: bench-engine
	$(MAKE) $(AM_MAKEFLAGS) bench-libprobe
