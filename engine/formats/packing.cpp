#include "engine/formats/packing.hpp"

#define ZLIB_CONST
#include <zlib.h>

extern "C" {
#include <b64/cdecode.h>
#include <b64/cencode.h>
}

#include <algorithm>
#include <array>
#include <new>

namespace scree::detail {
namespace {

int windowFor(Packing packing) { return packing == Packing::Gzip ? MAX_WBITS + 16 : MAX_WBITS; }

void feed(z_stream& stream, std::string_view bytes) {
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
}

}  // namespace

Packer::Packer(Packing packing)
    : stream_(new z_stream{}, [](z_stream* stream) {
        deflateEnd(stream);
        delete stream;
      }) {
  constexpr int usualMemory = 8;
  // Looking for runs alone is many times faster on a grid, and packs noise better.
  if (deflateInit2(stream_.get(), Z_DEFAULT_COMPRESSION, Z_DEFLATED, windowFor(packing),
                   usualMemory, packing == Packing::Gzip ? Z_RLE : Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
}

void Packer::add(std::string_view text) {
  feed(*stream_, text);
  deflateAll(Z_NO_FLUSH);
}

std::string Packer::finish() {
  deflateAll(Z_FINISH);
  return std::move(packed_);
}

void Packer::deflateAll(int flush) {
  std::array<char, 1 << 14> piece{};
  do {
    stream_->next_out = reinterpret_cast<Bytef*>(piece.data());
    stream_->avail_out = static_cast<uInt>(piece.size());
    deflate(stream_.get(), flush);
    packed_.append(piece.data(), piece.size() - stream_->avail_out);
  } while (stream_->avail_out == 0);
}

std::optional<FileContents> unpack(std::string_view packed, Packing packing, std::size_t most,
                                   std::size_t& produced) {
  // The most that deflate can expand.
  constexpr std::uint64_t greatestRatio = 1032;
  const auto room =
      static_cast<std::size_t>(std::min<std::uint64_t>(most, greatestRatio * packed.size()));
  FileContents text{{room + 1, Use::Dense}};
  z_stream stream{};
  if (inflateInit2(&stream, windowFor(packing)) != Z_OK) throw std::bad_alloc();
  feed(stream, packed);
  stream.next_out = reinterpret_cast<Bytef*>(text.buffer.data());
  stream.avail_out = static_cast<uInt>(text.buffer.size());
  int status = inflate(&stream, Z_FINISH);
  while (status == Z_STREAM_END && packing == Packing::Gzip && stream.avail_in > 0) {
    inflateReset(&stream);
    status = inflate(&stream, Z_FINISH);
  }
  inflateEnd(&stream);
  produced = text.size = text.buffer.size() - stream.avail_out;
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (status != Z_STREAM_END || text.size > most) return std::nullopt;
  return text;
}

void appendNumber(std::string& bytes, Count number) {
  for (; number >= 128; number /= 128) bytes += static_cast<char>(number % 128 + 128);
  bytes += static_cast<char>(number);
}

std::optional<Count> takeNumber(std::string_view& bytes, Count most) {
  Count number = 0;
  for (int shift = 0; shift <= 28 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= Count{byte & 127} << shift;
    if (byte < 128) return number <= most ? std::optional(number) : std::nullopt;
  }
  return std::nullopt;
}

std::string toBase64(std::string_view bytes) {
  std::string text(2 * bytes.size() + 8, '\0');
  base64_encodestate state;
  base64_init_encodestate(&state);
  auto length =
      base64_encode_block(bytes.data(), static_cast<int>(bytes.size()), text.data(), &state);
  length += base64_encode_blockend(text.data() + length, &state);
  text.resize(static_cast<std::size_t>(length));
  std::erase(text, '\n');
  return text;
}

std::string fromBase64(std::string_view text) {
  if (std::ranges::any_of(text, [](char c) { return c < '+' || c > 'z'; })) return {};
  std::string bytes(text.size() + 1, '\0');
  base64_decodestate state;
  base64_init_decodestate(&state);
  bytes.resize(static_cast<std::size_t>(
      base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state)));
  return bytes;
}

}  // namespace scree::detail
