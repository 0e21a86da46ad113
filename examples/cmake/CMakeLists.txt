cmake_minimum_required(VERSION 3.13)
project(ask-runtime LANGUAGES C)

# A copy that `ompt-probe --vendor ompt-probe` made comes before an installed one.
find_package(OmptProbe 0.1 REQUIRED HINTS "${PROJECT_SOURCE_DIR}/ompt-probe")
ompt_probe_check(PROBES test_lock_kind_wrong num_devices_wrong)

add_executable(demo demo.c)
target_link_libraries(demo PRIVATE OmptProbe::OmptProbe OmptProbe::OMPT_C)
