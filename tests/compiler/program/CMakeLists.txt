dexlab_tests(program dexlab::program)
