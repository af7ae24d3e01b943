dexlab_layer(mapping PUBLIC dexlab::support)
