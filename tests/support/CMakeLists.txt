dexlab_tests(support dexlab::support)
dexlab_python_tests(support)
