#include "tools/bazel/tool.h"

int main(int argc, char** argv) {
  return dexlab::bazel::run_main(dexlab::bazel::kDexMerger, argc, argv);
}
