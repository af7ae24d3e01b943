dexlab_layer(classfile PUBLIC dexlab::dex)
