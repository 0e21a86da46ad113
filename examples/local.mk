# The files of examples/.
