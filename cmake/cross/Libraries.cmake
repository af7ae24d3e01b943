# Makes CMake look for libraries only where scripts/cross has put those for `platform`.
cmake_path(SET libraries NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build/libraries/${platform})
set(CMAKE_FIND_ROOT_PATH ${libraries})
set(CMAKE_PREFIX_PATH /usr)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
