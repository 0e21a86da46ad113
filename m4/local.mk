dist_aclocal_DATA += m4/ax_ompt_probe.m4
