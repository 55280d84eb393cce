#include "tests/support/texts.hpp"

#include "engine/formats/files.hpp"

namespace scree {

std::string fixture(std::string_view name) {
  return SCREE_SOURCE_DIR "/tests/fixtures/" + std::string(name);
}

std::string fixtureText(std::string_view name) {
  return std::string(readFile(fixture(name)).text());
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  all.reserve(text.size() * times);
  for (; times > 0; --times) all += text;
  return all;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string changed;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    changed.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return changed.append(text);
}

}  // namespace scree
