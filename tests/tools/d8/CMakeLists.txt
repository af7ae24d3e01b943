# The compiler as users meet it: the dexlab-d8 program, on files that Python writes and reads.
dexlab_python_tests(compiler)
