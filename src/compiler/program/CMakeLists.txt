dexlab_layer(program PUBLIC dexlab::classfile dexlab::archive)
