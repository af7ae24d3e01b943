dexlab_tests(server dexlab::server)
