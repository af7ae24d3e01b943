// Bytecode transformers leave junk where the JVM does not look. The reader leaves it out.
#pragma once

#include "formats/classfile/read/reader.h"
#include "support/error.h"

namespace dexlab::classfile {

/// Input past a stated limit. It may well be valid, so it is never taken for junk.
class LimitError : public Error {
 public:
  using Error::Error;
};

class Leniency {
 public:
  /// Says nothing.
  Leniency() = default;
  Leniency(std::string_view origin, Warnings* warnings) : origin_(origin), warnings_(warnings) {}

  template <typename... Args>
  void warn(fmt::format_string<Args...> format, Args&&... arguments) const {
    if (warnings_ == nullptr) return;
    warnings_->push_back(
        fmt::format("{}: {}", origin_, fmt::vformat(format, fmt::make_format_args(arguments...))));
  }

  /// Runs `read`, and turns its Error into a warning. `what` is as in "an annotation".
  template <typename Read>
  bool attempt(std::string_view what, Read read) const {
    try {
      read();
      return true;
    } catch (const LimitError&) {
      throw;
    } catch (const Error& error) {
      if (warnings_ != nullptr) {
        warnings_->push_back(fmt::format("{}; {} is left out", error.what(), what));
      }
      return false;
    }
  }

 private:
  std::string_view origin_;
  Warnings* warnings_ = nullptr;
};

}  // namespace dexlab::classfile
