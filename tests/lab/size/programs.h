// Small programs, random or spelled out, written as DEX.
#pragma once

#include <deque>
#include <random>
#include <string>
#include <vector>

#include "formats/dex/model/program.h"
#include "lab/size/breakdown.h"

namespace dexlab::size {

struct Layout {
  /// Each class goes to a file at random.
  size_t files = 1;
  unsigned seed = 0;
  bool is_container = false;
  /// Also writes a marker of API 31.
  bool share_code = false;
  /// Unused strings that sort first, to widen the indices of the others.
  size_t filler_strings = 0;
  std::string marker;
};

struct MethodSpec {
  std::string name;
  std::string descriptor = "()V";
  /// The code loads each string, calls each of the static ()V methods "La/B;->f", and returns.
  std::vector<std::string> strings;
  std::vector<std::string> calls;
  std::string annotation;
};

class TestProgram {
 public:
  void add_class(std::string_view descriptor, const std::vector<MethodSpec>& methods = {},
                 uint32_t access = dex::kAccPublic);
  /// Classes that use every common kind of item, and have many in common.
  void add_random_classes(unsigned seed, size_t count);

  /// The content of each file.
  std::vector<std::string> write(const Layout& layout);
  std::string dex() { return write({}).at(0); }

 private:
  size_t below(size_t limit) { return random_() % limit; }
  dex::TypeId random_type();
  dex::StringId random_string();
  dex::MethodId random_method(dex::TypeId holder, size_t number);
  dex::Value random_value(int depth);
  dex::AnnotationSet random_annotations();
  const dex::Code* random_code();

  dex::Symbols symbols_;
  Arena arena_;
  std::deque<dex::Class> classes_;
  std::mt19937 random_;
  size_t random_classes_ = 0;
};

using Entries = std::vector<std::pair<std::string, std::string>>;

/// A deflated zip of names and contents.
std::string zip_of(const Entries& entries);

/// Of files with these contents.
Profile profile_of(const std::vector<std::string>& files, ProfileOptions options = {},
                   std::string_view mapping = {});

int64_t total_bytes(const std::vector<Row>& rows);

/// A row of no bytes if there is none of that name.
Row row_named(const Profile& profile, Level level, std::string_view name);
int64_t overhead(const Profile& profile, std::string_view kind);

/// Without the overhead.
std::vector<Row> owned_rows(const Profile& profile, Level level);
std::vector<std::string> names_at(const Profile& profile, Level level);

/// Checks that every breakdown sums to `bytes`, that no row is negative, and that the padding is no
/// more than alignment and `gap_bytes` explain.
void expect_exact_sums(const Profile& profile, int64_t bytes, int64_t gap_bytes = 0);

void PrintTo(const Row& row, std::ostream* stream);

}  // namespace dexlab::size
