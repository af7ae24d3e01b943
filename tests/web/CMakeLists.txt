find_package(nlohmann_json REQUIRED)
find_program(NODE node REQUIRED)

add_executable(add_runs add_runs.cc)
target_link_libraries(add_runs PRIVATE dexlab::history nlohmann_json::nlohmann_json)
set_target_properties(add_runs PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# One test to CTest, so that all of web/tests share one Chromium.
add_test(NAME web.browser COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/web/tests/all.js)
set_tests_properties(web.browser PROPERTIES ENVIRONMENT DEXLAB_BUILD_DIR=${PROJECT_BINARY_DIR})
