dexlab_tests(bench dexlab::bench)
