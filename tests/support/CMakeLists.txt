dexlab_tests(support dexlab::support)
