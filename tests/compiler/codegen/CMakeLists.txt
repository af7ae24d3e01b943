dexlab_tests(codegen dexlab::codegen)
