dexlab_layer(flags)
