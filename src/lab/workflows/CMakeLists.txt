dexlab_layer(workflows PUBLIC dexlab::bench dexlab::analysis dexlab::history dexlab::support)
