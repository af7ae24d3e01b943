dexlab_tests(cli dexlab::cli)
add_dependencies(cli_test dexlab)
