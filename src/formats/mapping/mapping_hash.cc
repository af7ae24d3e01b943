#include "formats/mapping/mapping_hash.h"

// EVP would initialise all of OpenSSL.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "support/error.h"
#include "support/text.h"

namespace dexlab {
namespace {

using Digest = std::array<unsigned char, SHA256_DIGEST_LENGTH>;

Digest digest_so_far(SHA256_CTX context) {
  Digest digest{};
  SHA256_Final(digest.data(), &context);
  return digest;
}

Digest parse_digest(std::string_view hex) {
  Digest digest{};
  for (size_t i = 0; i < std::min(digest.size(), hex.size() / 2); ++i) {
    std::from_chars(&hex[2 * i], &hex[2 * i] + 2, digest[i], 16);
  }
  return digest;
}

bool has_hash(std::span<const std::string_view> lines, std::string_view line_end,
              const Digest& hash) {
  SHA256_CTX context;
  SHA256_Init(&context);
  for (const std::string_view line : lines) {
    // What was appended begins with an empty line, a header or a class.
    const bool may_begin_another = line.empty() || (line[0] != ' ' && !line.starts_with("# {"));
    if (may_begin_another && digest_so_far(context) == hash) return true;
    SHA256_Update(&context, line.data(), line.size());
    SHA256_Update(&context, line_end.data(), line_end.size());
  }
  return digest_so_far(context) == hash;
}

}  // namespace

std::string mapping_hash(std::span<const std::string_view> parts) {
  SHA256_CTX context;
  SHA256_Init(&context);
  for (const std::string_view part : parts) SHA256_Update(&context, part.data(), part.size());
  std::string text;
  for (const unsigned byte : digest_so_far(context)) text += fmt::format("{:02x}", byte);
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
