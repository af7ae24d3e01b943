#include "compiler/shrink/rules/rule_matcher.h"
