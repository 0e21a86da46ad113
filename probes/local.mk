# The files of probes/.
