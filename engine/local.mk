# The files of engine/.
