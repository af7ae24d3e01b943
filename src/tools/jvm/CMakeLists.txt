dexlab_layer(jvm EXCLUDE main.cc PUBLIC dexlab::d8)

add_executable(dexlab-child main.cc)
target_link_libraries(dexlab-child PRIVATE dexlab::jvm)
set_target_properties(dexlab-child PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
dexlab_link_statically(dexlab-child)
if(CMAKE_CROSSCOMPILING)
  # The jar of a native build takes this program in through the setting below.
  return()
endif()

set(DEXLAB_JAR_PROGRAMS "" CACHE STRING
  "Builds of dexlab-child for other platforms, as in macos-arm64=PATH;windows-x86_64=PATH")
find_program(JAVAC javac REQUIRED)
find_program(JAR jar REQUIRED)
find_file(ASM_JAR asm.jar PATHS /usr/share/java DOC "The jar of org.ow2.asm:asm, version 9")
if(NOT ASM_JAR)
  message(WARNING "dexlab.jar is left out: install libasm-java, or set ASM_JAR")
  return()
endif()

# These are the names that NativeProgram.java gives to platforms.
string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} platform)
string(REPLACE darwin macos platform ${platform})
string(REPLACE amd64 x86_64 platform ${platform})
string(REPLACE aarch64 arm64 platform ${platform})

set(contents ${CMAKE_CURRENT_BINARY_DIR}/jar)
set(programs ${contents}/dexlab/native)
set(copy_programs)
set(other_programs)
foreach(entry ${DEXLAB_JAR_PROGRAMS})
  if(NOT entry MATCHES "^((linux|macos|windows)-(x86_64|arm64))=(.+)$")
    message(FATAL_ERROR "DEXLAB_JAR_PROGRAMS: '${entry}' is not of the form macos-arm64=PATH")
  endif()
  cmake_path(ABSOLUTE_PATH CMAKE_MATCH_4 BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE file)
  list(APPEND other_programs ${file})
  list(APPEND copy_programs COMMAND ${CMAKE_COMMAND} -E copy ${file} ${programs}/${CMAKE_MATCH_1})
endforeach()

set(quick_jvm -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC)
set(share ${PROJECT_BINARY_DIR}/share/java)
file(GLOB_RECURSE java_sources CONFIGURE_DEPENDS java/*.java)
# The jar's date is fixed, so that equal builds give equal files.
add_custom_command(OUTPUT ${share}/dexlab.jar
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${contents}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${programs} ${share}
  COMMAND ${JAVAC} ${quick_jvm} --release 11 -encoding UTF-8 -XDstringConcat=inline -cp ${ASM_JAR}
    -d ${contents} ${java_sources}
  COMMAND ${CMAKE_COMMAND} -E chdir ${contents} ${CMAKE_COMMAND} -E tar xf ${ASM_JAR} org
  COMMAND ${CMAKE_STRIP} -o ${programs}/${platform} $<TARGET_FILE:dexlab-child>
  ${copy_programs}
  COMMAND ${JAR} ${quick_jvm} --create --file ${share}/dexlab.jar --date 2020-01-01T00:00:00Z
    --main-class com.android.tools.r8.D8 -C ${contents} .
  DEPENDS dexlab-child ${java_sources} ${other_programs}
  COMMENT "Making dexlab.jar"
  VERBATIM)
add_custom_target(dexlab-jar ALL DEPENDS ${share}/dexlab.jar)
configure_file(dexlab.gradle ${share}/dexlab.gradle COPYONLY)
install(FILES ${share}/dexlab.jar ${share}/dexlab.gradle DESTINATION share/java)
