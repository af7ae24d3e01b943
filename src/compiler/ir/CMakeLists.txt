dexlab_layer(ir PUBLIC dexlab::classfile)
