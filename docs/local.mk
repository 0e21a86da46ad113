# The whole folder is distributed, so that a new page needs no line here.
EXTRA_DIST += docs
dist_doc_DATA += README.md docs/probes.md
