dexlab_layer(shrink PUBLIC dexlab::program dexlab::keep_rules dexlab::ir PRIVATE dexlab::mapping)
