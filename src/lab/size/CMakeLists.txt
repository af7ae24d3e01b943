find_package(nlohmann_json REQUIRED)
find_library(LIBCRYPTO libcrypto.a REQUIRED)

dexlab_layer(size PUBLIC dexlab::archive dexlab::common dexlab::dex dexlab::mapping
  PRIVATE nlohmann_json::nlohmann_json ${LIBCRYPTO})
