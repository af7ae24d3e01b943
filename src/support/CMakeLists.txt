dexlab_layer(support PUBLIC Threads::Threads)
set_source_files_properties(version.cc PROPERTIES COMPILE_DEFINITIONS
  DEXLAB_VERSION="${PROJECT_VERSION}")
