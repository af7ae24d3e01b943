// Runs the files of before-and-after cases that docs/ir.md describes.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <sstream>

#include "compiler/ir/text/parse.h"
#include "compiler/ir/text/print.h"
#include "compiler/ir/text/words.h"
#include "compiler/ir/verify.h"
#include "support/files/files.h"
#include "testing/paths.h"

namespace dexlab::ir {

/// Runs a pass, and returns the text of what it made.
using PassRunner = std::function<std::string(Function&)>;

/// For a pass that edits the graph, which must stay valid.
inline PassRunner edits(const std::function<void(Function&)>& pass) {
  return [pass](Function& function) {
    pass(function);
    EXPECT_EQ(find_fault(function), "");
    return to_text(function);
  };
}

struct PassCase {
  std::string title;
  std::string settings;
  std::string before;
  std::string after;
};

inline std::vector<PassCase> read_cases(const std::string& path) {
  std::vector<PassCase> cases;
  std::istringstream lines(read_file(testing::source_path(path)));
  bool is_after = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("=== ")) {
      std::getline(lines, cases.emplace_back(PassCase{line.substr(4)}).settings);
      is_after = false;
    } else if (line == "---") {
      is_after = true;
    } else if (!cases.empty() && !line.empty()) {
      (is_after ? cases.back().after : cases.back().before) += line + "\n";
    }
  }
  return cases;
}

inline void check_case(const PassCase& item, const std::map<std::string, PassRunner>& passes) {
  dex::Symbols symbols;
  Function function(symbols, {.min_api = 21, .debug = false});
  Arena arena;
  classfile::Class cls;
  std::vector<std::string> names;
  for (Words words(item.settings, symbols); !words.peek().empty();) {
    if (words.accept("debug")) {
      function.options.debug = true;
    } else if (words.accept("api")) {
      function.options.min_api = Words::number(words.take());
    } else if (words.accept("own")) {
      cls.fields.push_back(arena, {{}, dex::FieldId{words.take_symbol(dex::IndexKind::kField)}});
    } else {
      names.emplace_back(words.take());
    }
  }
  function.own_members.reset(cls);
  parse(item.before, function);
  ASSERT_EQ(find_fault(function), "");
  const std::string unchanged = to_text(function);
  std::string result;
  for (const std::string& name : names) result = passes.at(name)(function);
  EXPECT_EQ(result, item.after == "unchanged\n" ? unchanged : item.after);
}

inline void check_cases(const std::string& path, const std::map<std::string, PassRunner>& passes) {
  const std::vector<PassCase> cases = read_cases(path);
  EXPECT_FALSE(cases.empty());
  for (const PassCase& item : cases) {
    SCOPED_TRACE("case: " + item.title);
    check_case(item, passes);
  }
}

}  // namespace dexlab::ir
