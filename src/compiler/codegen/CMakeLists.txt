dexlab_layer(codegen PUBLIC dexlab::ir)
