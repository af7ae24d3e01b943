dexlab_layer(driver PUBLIC dexlab::desugar dexlab::codegen)
