find_package(GTest REQUIRED)
include(GoogleTest)

# Tests spend their time in the product; optimising them would only slow the build.
add_compile_options(-O0)

add_subdirectory(testing)
file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt
  formats/*/CMakeLists.txt compiler/*/CMakeLists.txt lab/*/CMakeLists.txt tools/*/CMakeLists.txt)
list(TRANSFORM suites REPLACE "/CMakeLists.txt$" "")
list(REMOVE_ITEM suites testing)
foreach(suite ${suites})
  add_subdirectory(${suite})
endforeach()
