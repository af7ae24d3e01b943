# Compiler settings shared by every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# With a base directory, every checkout of the project shares one cache.
find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER
    env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${CCACHE})
endif()

# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # Only with the compiler that the project is tested with: others have warnings of their own.
  add_compile_options(-Werror)
  # It warns falsely inside std::string's operators (GCC bug 105329).
  add_compile_options(-Wno-restrict)
endif()

# What the language leaves to the platform is as on Linux for x86-64, so that the output is too.
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  add_compile_options(-fsigned-char -ffp-contract=off)
endif()
if(WIN32)
  add_compile_options(-mno-ms-bitfields)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
  # Every thread's stack, which would otherwise be too small for the deepest input that is allowed.
  add_link_options(LINKER:--stack,8388608)
endif()

if(DEXLAB_SANITIZE)
  add_compile_options(-fsanitize=${DEXLAB_SANITIZE} -fno-sanitize-recover=all)
  # Bounds checks in spans and containers.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${DEXLAB_SANITIZE})
endif()

find_package(Threads REQUIRED)

# The libraries that are only headers lie beside this one.
find_path(HEADER_LIBRARIES fmt/core.h REQUIRED)
include_directories(SYSTEM ${HEADER_LIBRARIES})

# dexlab_link_statically(PROGRAM)
# Loading shared libraries would take longer than compiling a class. macOS has no static programs,
# but keeps its own libraries loaded.
function(dexlab_link_statically program)
  if(NOT DEXLAB_SANITIZE AND NOT APPLE)
    target_link_options(${program} PRIVATE -static)
  endif()
endfunction()
