dexlab_layer(compiler EXCLUDE main.cc PUBLIC dexlab::desugar dexlab::codegen)

add_executable(dexlab-d8 main.cc)
target_link_libraries(dexlab-d8 PRIVATE dexlab::compiler)
if(NOT DEXLAB_SANITIZE)
  # Loading shared libraries would take longer than compiling a class.
  target_link_options(dexlab-d8 PRIVATE -static)
endif()
