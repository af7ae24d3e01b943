dexlab_layer(dex PUBLIC dexlab::support dexlab::timing PRIVATE ${LIBDEFLATE})
