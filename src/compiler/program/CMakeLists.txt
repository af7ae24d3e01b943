find_library(LIBEXPAT libexpat.a REQUIRED)

dexlab_layer(program PUBLIC dexlab::classfile dexlab::archive PRIVATE ${LIBEXPAT})
