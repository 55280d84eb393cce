// Dear ImGui keeps a letter in 16 bits, which an emoji does not fit. So while such a letter is
// shown or edited, one from a seldom used block stands in for it. A real letter of that
// block gets a stand-in too, so that the two cannot be confused.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace scree {

class StandIns {
 public:
  /// For ImGui. Once the block is used up, a new letter becomes U+FFFD.
  std::string narrowed(std::string_view text);
  std::string restored(std::string_view text) const;
  std::optional<char32_t> letterBehind(char32_t standIn) const;

 private:
  char32_t standInFor(char32_t letter);

  /// In the order of their stand-ins.
  std::u32string letters_;
};

}  // namespace scree
