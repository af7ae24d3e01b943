dexlab_layer(shrink PUBLIC dexlab::program dexlab::keep_rules)
