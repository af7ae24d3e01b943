dexlab_layer(desugared_library PUBLIC dexlab::support PRIVATE dexlab::archive dexlab::dex)
