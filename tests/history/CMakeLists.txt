find_package(SQLiteCpp REQUIRED)
dexlab_tests(history dexlab::history SQLiteCpp)
