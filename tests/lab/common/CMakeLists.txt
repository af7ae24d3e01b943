dexlab_tests(common dexlab::common)
