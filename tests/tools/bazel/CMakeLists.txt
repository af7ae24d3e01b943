# Bazel's two tools as programs. tests/install runs them under a real Bazel.
dexlab_python_tests(bazel)
