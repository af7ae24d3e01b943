// A folder with a suite in it, outside any repository, and a way to measure it.
#pragma once

#include <gmock/gmock.h>

#include "formats/archive/zip_writer.h"
#include "lab/bench/lab.h"
#include "support/files/files.h"
#include "support/text.h"
#include "testing/paths.h"

namespace dexlab::bench {

class LabTest : public ::testing::Test {
 protected:
  // The lab looks for a repository around the working folder too.
  LabTest() { std::filesystem::current_path(dir.path()); }
  ~LabTest() override { std::filesystem::current_path(original_folder_); }

  /// Without warm-ups and with one iteration, unless the text says otherwise.
  Outcome measure(const std::string& suite, LabOptions options = {}) {
    Suite read = read_suite(dir.write("suite é.toml", suite));
    read.settings = Settings{.warmups = 0, .iterations = 1}.overridden_by(read.settings);
    const Listener listener = {
        .on_warning = [&](const std::string& text) { warnings.push_back(text); }};
    return Lab(std::move(read), std::move(options), &store, listener).measure_checkout();
  }

  history::Result measure_one(const std::string& suite) {
    return measure(suite).results.at(0).result;
  }

  static std::vector<double> samples(const history::Result& result, std::string_view metric) {
    const history::Measurement* found = result.find(metric);
    return found == nullptr ? std::vector<double>() : found->samples;
  }

  Words lines_of(const std::string& name) const {
    const std::string text = read_file(dir / name);
    const std::vector<std::string_view> lines = split_lines(trim(text));
    return {lines.begin(), lines.end()};
  }

  void write_script(const std::string& name, const std::string& body) const {
    std::filesystem::permissions(dir.write(name, "#!/bin/sh\n" + body),
                                 std::filesystem::perms::owner_all);
  }

  void write_zip(const std::string& name, const Variables& entries) const {
    ZipWriter zip;
    for (const auto& [entry, content] : entries) zip.add(entry, as_bytes(content));
    dir.write(name, as_text(zip.finish().bytes()));
  }

  testing::TempDir dir;
  history::Store store = history::Store::open(dir / "history.db");
  Words warnings;

 private:
  std::filesystem::path original_folder_ = std::filesystem::current_path();
};

}  // namespace dexlab::bench
