dexlab_layer(keep_rules PUBLIC dexlab::support)
