dexlab_layer(elf PUBLIC dexlab::support)
