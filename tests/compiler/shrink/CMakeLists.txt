dexlab_python_tests(shrink)
