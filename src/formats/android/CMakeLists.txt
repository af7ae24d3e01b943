find_path(PROTOZERO protozero/pbf_reader.hpp REQUIRED)
find_library(LIBPUGIXML libpugixml.a REQUIRED)

dexlab_layer(android PUBLIC dexlab::support PRIVATE dexlab::dex ${LIBPUGIXML})
