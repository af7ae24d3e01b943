dexlab_tests(desugar dexlab::desugar)
dexlab_python_tests(desugar)

find_program(JAVAC javac REQUIRED)
file(GLOB_RECURSE fixtures CONFIGURE_DEPENDS fixtures/*.java)
set(classes ${PROJECT_BINARY_DIR}/tests/desugar/classes)
add_custom_command(OUTPUT ${classes}.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
  COMMAND ${JAVAC} -J-XX:TieredStopAtLevel=1 --release 17 -g -parameters -d ${classes} ${fixtures}
  COMMAND ${CMAKE_COMMAND} -E touch ${classes}.stamp
  DEPENDS ${fixtures}
  COMMENT "Compiling the fixtures of desugar_test"
  VERBATIM)
target_sources(desugar_test PRIVATE ${classes}.stamp)
add_dependencies(desugar_test dexlab-d8)
add_subdirectory(core_library)
