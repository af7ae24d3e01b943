dexlab_tests(classfile dexlab::classfile)
