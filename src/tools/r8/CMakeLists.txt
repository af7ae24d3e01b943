dexlab_layer(r8 EXCLUDE program.cc PUBLIC dexlab::d8)

add_executable(dexlab-r8 ../d8/main.cc program.cc)
target_link_libraries(dexlab-r8 PRIVATE dexlab::r8)
dexlab_link_statically(dexlab-r8)
