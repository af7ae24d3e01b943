# What follows renaming: line tables, mappings and retracing, and Kotlin's metadata.
dexlab_python_tests(retrace)
dexlab_tests(kotlin_metadata dexlab::shrink)
