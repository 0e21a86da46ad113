# The files of cmake/.
