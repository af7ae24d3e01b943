find_package(Boost REQUIRED)

dexlab_layer(analysis PUBLIC dexlab::support PRIVATE Boost::headers)
