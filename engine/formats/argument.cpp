#include "engine/formats/argument.hpp"

#include "engine/formats/code_search.hpp"
#include "engine/formats/share_code.hpp"

namespace scree::detail {
namespace {

bool givesACode(const std::string& text) {
  std::error_code noSuchName;
  return ((isShareCode(text) && text.find(':') != std::string::npos) || mentionsACode(text)) &&
         !std::filesystem::exists(text, noSuchName);
}

}  // namespace

Argument::Argument(std::string text) : text_(std::move(text)), code_(givesACode(text_)) {}

FileContents Argument::read() const {
  if (!code_) return isFile() ? readFile(text_) : readStandardInput();
  FileContents contents{{text_.size(), Use::Dense}, text_.size()};
  std::ranges::copy(text_, contents.buffer.data());
  return contents;
}

Level Argument::parse(std::string_view contents, std::optional<ContestKind> kind) const {
  if (code_) return decodeShareCode(contents);
  Level level = parseAny(contents, name(), kind);
  if (!isFile() && level.title == name()) level.title.clear();
  return level;
}

}  // namespace scree::detail
