find_library(LIBCRYPTO libcrypto.a REQUIRED)

dexlab_layer(dex PUBLIC dexlab::support dexlab::timing PRIVATE ${LIBCRYPTO} ${LIBDEFLATE})
