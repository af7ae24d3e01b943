# Static archives keep dexlab-d8's start-up short. Debian has no CMake file for libdeflate.
find_library(LIBDEFLATE libdeflate.a REQUIRED)

dexlab_layer(support PUBLIC Threads::Threads PRIVATE ${LIBDEFLATE})
set_source_files_properties(version.cc PROPERTIES COMPILE_DEFINITIONS
  DEXLAB_VERSION="${PROJECT_VERSION}")
