file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(dexlab_testing STATIC ${sources})
target_include_directories(dexlab_testing PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(dexlab_testing PUBLIC dexlab::support GTest::gmock)
# Only one file sees absolute paths, so the others stay cached between checkouts.
set_source_files_properties(paths.cc PROPERTIES COMPILE_DEFINITIONS
  "DEXLAB_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";DEXLAB_BIN_DIR=\"${PROJECT_BINARY_DIR}/bin\"")
