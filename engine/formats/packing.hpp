// Compressed text: zlib's form for share codes, and gzip's for files.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "engine/formats/files.hpp"

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib's.

namespace scree::detail {

enum class Packing : bool {
  /// Small, for a code.
  Zlib,
  /// Quick, for a large grid. Several, end to end, unpack as one.
  Gzip
};

class Packer {
 public:
  explicit Packer(Packing packing);

  void add(std::string_view text);
  std::string finish();

 private:
  void deflateAll(int flush);

  std::unique_ptr<z_stream_s, void (*)(z_stream_s*)> stream_;
  std::string packed_;
};

/// Nothing if `packed` is damaged, cut short, or expands to more than `most` bytes, and then
/// `produced` says how far it got. Whatever follows a zlib stream is passed over.
std::optional<FileContents> unpack(std::string_view packed, Packing packing, std::size_t most,
                                   std::size_t& produced);

/// Seven bits to a byte, lowest first. The top bit says that more follow.
void appendNumber(std::string& bytes, Count number);
/// Removes a number that appendNumber() wrote. Nothing if it is cut short, or more than `most`.
std::optional<Count> takeNumber(std::string_view& bytes, Count most);

std::string toBase64(std::string_view bytes);
/// Empty if `text` has a character outside '+' to 'z', by which libb64 would index its table.
std::string fromBase64(std::string_view text);

}  // namespace scree::detail
