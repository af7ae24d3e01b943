dexlab_tests(shrink_rules dexlab::shrink)

find_program(JAVAC javac REQUIRED)
set(classes ${PROJECT_BINARY_DIR}/tests/shrink_rules/classes)
add_custom_command(OUTPUT ${classes}.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
  COMMAND ${JAVAC} -J-XX:TieredStopAtLevel=1 --release 17 -d ${classes}
    ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/Zoo.java
  COMMAND ${CMAKE_COMMAND} -E touch ${classes}.stamp
  DEPENDS fixtures/Zoo.java
  COMMENT "Compiling the fixtures of shrink_rules_test"
  VERBATIM)
target_sources(shrink_rules_test PRIVATE ${classes}.stamp)
