dexlab_layer(d8 EXCLUDE main.cc program.cc PUBLIC dexlab::driver dexlab::flags)

add_executable(dexlab-d8 main.cc program.cc)
target_link_libraries(dexlab-d8 PRIVATE dexlab::d8)
dexlab_link_statically(dexlab-d8)
