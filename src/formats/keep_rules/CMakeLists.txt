dexlab_layer(keep_rules PUBLIC dexlab::support PRIVATE dexlab::dex)
