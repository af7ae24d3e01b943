# dexlab.jar as builds meet it: from the command line, from Gradle, and behind AGP's own classes.
dexlab_python_tests(jvm)
