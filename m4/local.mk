# The files of m4/.
