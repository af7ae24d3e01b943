dexlab_layer(d8 EXCLUDE main.cc PUBLIC dexlab::driver dexlab::flags)

add_executable(dexlab-d8 main.cc)
target_link_libraries(dexlab-d8 PRIVATE dexlab::d8)
if(NOT DEXLAB_SANITIZE)
  # Loading shared libraries would take longer than compiling a class.
  target_link_options(dexlab-d8 PRIVATE -static)
endif()
