find_library(LIBCRYPTO libcrypto.a REQUIRED)

dexlab_layer(mapping PUBLIC dexlab::support PRIVATE ${LIBCRYPTO})
