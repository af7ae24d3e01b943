file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_library(dexlab_testing STATIC ${sources})
target_include_directories(dexlab_testing PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(dexlab_testing PUBLIC dexlab::support GTest::gmock)
# Only one file sees absolute paths, so the others stay cached between checkouts.
set_source_files_properties(paths.cc PROPERTIES COMPILE_DEFINITIONS
  "DEXLAB_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";DEXLAB_BIN_DIR=\"${PROJECT_BINARY_DIR}/bin\"")

# The cache holds one build of tools/art for each version of its sources.
file(GLOB_RECURSE art_sources ${PROJECT_SOURCE_DIR}/tools/art/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${art_sources})
execute_process(COMMAND ${PROJECT_SOURCE_DIR}/tools/art/fingerprint.sh
  OUTPUT_VARIABLE art_fingerprint OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set_source_files_properties(inputs.cc PROPERTIES COMPILE_DEFINITIONS
  DEXLAB_ART_FINGERPRINT="${art_fingerprint}")
