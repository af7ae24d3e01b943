dexlab_tests(classfile dexlab::program)
