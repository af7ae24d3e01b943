dexlab_layer(ir PUBLIC dexlab::program)
