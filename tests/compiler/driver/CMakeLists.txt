dexlab_tests(driver dexlab::driver)

find_program(JAVAC javac REQUIRED)
set(classes ${PROJECT_BINARY_DIR}/tests/driver/classes)
add_custom_command(OUTPUT ${classes}.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${classes}
  COMMAND ${JAVAC} -J-XX:TieredStopAtLevel=1 --release 17 -g -d ${classes}
    ${CMAKE_CURRENT_SOURCE_DIR}/fixtures/Shapes.java
  COMMAND ${CMAKE_COMMAND} -E touch ${classes}.stamp
  DEPENDS fixtures/Shapes.java
  COMMENT "Compiling the fixtures of driver_test"
  VERBATIM)
target_sources(driver_test PRIVATE ${classes}.stamp)
