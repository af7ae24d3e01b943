dexlab_python_tests(docs)
