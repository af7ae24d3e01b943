#include "formats/mapping/mapping_hash.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "support/error.h"
#include "support/platform/digest.h"
#include "support/text.h"

namespace dexlab {
namespace {

using Digest = platform::Sha256::Digest;

Digest parse_digest(std::string_view hex) {
  Digest digest{};
  for (size_t i = 0; i < std::min(digest.size(), hex.size() / 2); ++i) {
    std::from_chars(&hex[2 * i], &hex[2 * i] + 2, digest[i], 16);
  }
  return digest;
}

bool has_hash(std::span<const std::string_view> lines, std::string_view line_end,
              const Digest& hash) {
  platform::Sha256 sha;
  for (const std::string_view line : lines) {
    // What was appended begins with an empty line, a header or a class.
    const bool may_begin_another = line.empty() || (line[0] != ' ' && !line.starts_with("# {"));
    if (may_begin_another && sha.digest() == hash) return true;
    sha.add(as_bytes(line)).add(as_bytes(line_end));
  }
  return sha.digest() == hash;
}

}  // namespace

std::string mapping_hash(std::span<const std::string_view> parts) {
  platform::Sha256 sha;
  for (const std::string_view part : parts) sha.add(as_bytes(part));
  std::string text;
  for (const unsigned byte : sha.digest()) text += fmt::format("{:02x}", byte);
  return text;
}

std::optional<bool> matches_own_hash(std::string_view mapping) {
  constexpr std::string_view kLabel = "# pg_map_hash: SHA-256 ";
  constexpr size_t kLongestHeader = 4096;
  const size_t start = mapping.substr(0, kLongestHeader).find(kLabel);
  if (start == std::string_view::npos) return std::nullopt;
  mapping.remove_prefix(start + kLabel.size());
  const size_t end = std::min(mapping.find_first_of("\r\n"), mapping.size());
  const std::string_view hex = trim(mapping.substr(0, end));
  // Most files are as they were written, and hashing them whole is several times faster.
  if (end < mapping.size() && mapping_hash(std::array{mapping.substr(end + 1)}) == hex) return true;
  const Digest hash = parse_digest(hex);
  const std::vector<std::string_view> lines = split_lines(mapping);
  if (lines.empty()) return false;
  const auto body = std::span(lines).subspan(1);
  return has_hash(body, "\n", hash) || has_hash(body, "\r\n", hash);
}

}  // namespace dexlab
