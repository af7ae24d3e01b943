dexlab_layer(common PUBLIC dexlab::support)
