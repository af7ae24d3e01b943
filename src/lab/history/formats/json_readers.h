// The readers of JSON formats. Their errors do not name the file.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

#include "lab/history/formats/imported.h"
#include "lab/history/formats/variants.h"

namespace dexlab::history {

using Json = nlohmann::json;

/// A number, also if it is written as a string. Null and "NaN" are NaN.
double number_of(const Json& json);
/// `object[key]`, or null, over which a loop does nothing.
const Json& part(const Json& object, const char* key);
/// `object[key]` as text, or "" if it is absent or null.
std::string text_at(const Json& object, const char* key);
/// `object[key]` as Unix seconds, or 0 if it is absent.
int64_t date_at(const Json& object, const char* key);
/// The members of the object `object[key]`, sorted.
std::vector<Trait> traits_at(const Json& object, const char* key);
/// Adds a number, or every number in lists of lists.
void add_all(ImportedRun& run, const std::string& benchmark, std::string_view name,
             const Unit& unit, const Json& values);

void read_google_benchmark(const Json& json, Imported& into);
void read_hyperfine(const Json& json, Imported& into);
void read_jmh(const Json& json, Imported& into);
void read_androidx(const Json& json, Imported& into);

/// github-action-benchmark's history, and the list of values that it takes as input.
void read_action_history(const Json& json, Imported& into);
void read_action_values(const Json& json, Imported& into);

/// The path tells the target, and in an archive also the commit and the branch.
void read_r8_result(const Json& json, const std::filesystem::path& path, Imported& into);
void read_r8_aggregate(const Json& json, const std::filesystem::path& path, Imported& into);

}  // namespace dexlab::history
