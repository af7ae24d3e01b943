dexlab_tests(dex dexlab::dex)
