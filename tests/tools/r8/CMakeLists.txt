# The shrinker as users meet it: its flags, where it finds rules, and the files that it writes.
dexlab_python_tests(shrinker)
