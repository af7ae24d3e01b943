dexlab_tests(keep_rules dexlab::keep_rules)
