dexlab_tests(archive dexlab::archive)
