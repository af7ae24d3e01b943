dexlab_tests(ir dexlab::ir)
