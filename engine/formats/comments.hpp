// Keeping a level file's comments when it is written anew.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scree::detail {

/// The comments before and after one key, section or move.
struct Comment {
  /// Identifies the line that they belong to. Empty at the end of the file.
  std::string subject;
  std::vector<std::string> before;
  std::string after;
};

/// Every comment except the legend of letters, which is written afresh with each grid.
std::vector<Comment> commentsIn(std::string_view level);

/// Puts each comment back by its line or, if that line has gone, before the next that remains.
std::string withComments(std::string_view level, const std::vector<Comment>& comments);

}  // namespace scree::detail
