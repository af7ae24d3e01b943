# Static archives keep dexlab-d8's start-up short. Debian has no CMake file for libdeflate.
find_library(LIBDEFLATE libdeflate.a REQUIRED)

dexlab_layer(archive PUBLIC dexlab::support PRIVATE ${LIBDEFLATE})
