# The files of libprobe/.
