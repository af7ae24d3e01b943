// Stands in for libFuzzer: runs a target on each file of a folder, whole and with seeded damage.
#include <filesystem>
#include <random>

#include "fuzz/target.h"
#include "support/files/files.h"

namespace {

constexpr int kDamagedCopies = 200;

void run(const std::string& input) {
  LLVMFuzzerTestOneInput(dexlab::as_bytes(input).data(), input.size());
}

std::string damaged(std::string input, std::mt19937& random) {
  for (size_t changes = 1 + (random() % 3); changes != 0; --changes) {
    char& byte = input[random() % input.size()];
    byte = static_cast<char>(random() % 2 == 0 ? random() : byte + (random() % 5) - 2);
  }
  if (random() % 16 == 0) input.resize(random() % input.size());
  return input;
}

}  // namespace

int main(int argc, char** argv) {
  dexlab::fuzz::require(argc == 2 && !std::filesystem::is_empty(argv[1]), "there are seeds");
  for (const auto& file : std::filesystem::directory_iterator(argv[1])) {
    std::fprintf(stderr, "%s\n", file.path().c_str());
    const std::string seed = dexlab::read_file(file.path());
    run(seed);
    std::mt19937 random(seed.size());
    for (int i = 0; i < kDamagedCopies; ++i) run(damaged(seed, random));
  }
}
