# The vendored copy of ompt-probe, for add_subdirectory. It does what find_package(OmptProbe) does.
include("${CMAKE_CURRENT_LIST_DIR}/cmake/OmptProbeConfig.cmake")
