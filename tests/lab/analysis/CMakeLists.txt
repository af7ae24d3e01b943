dexlab_tests(analysis dexlab::analysis)
