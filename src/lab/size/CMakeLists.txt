find_package(nlohmann_json REQUIRED)
find_library(LIBCRYPTO libcrypto.a REQUIRED)

dexlab_layer(size PUBLIC dexlab::dex dexlab::support
  PRIVATE nlohmann_json::nlohmann_json ${LIBCRYPTO})
