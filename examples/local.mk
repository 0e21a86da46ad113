# The files of examples/.
include examples/profiler/local.mk
