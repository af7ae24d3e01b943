find_package(nlohmann_json REQUIRED)

dexlab_layer(driver PUBLIC dexlab::desugar dexlab::codegen dexlab::shrink
  PRIVATE dexlab::mapping nlohmann_json::nlohmann_json ${LIBDEFLATE})
