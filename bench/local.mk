# The files of bench/.
