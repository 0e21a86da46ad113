# The files of bench/.
include bench/libprobe.mk
