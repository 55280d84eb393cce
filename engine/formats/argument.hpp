// What a command line may give for FILE: a file's name, "-" for standard input, or a share code.
#pragma once

#include <string>

#include "engine/formats/load.hpp"

namespace scree::detail {

class Argument {
 public:
  explicit Argument(std::string text);

  bool isFile() const { return !code_ && text_ != "-"; }
  bool isCode() const { return code_; }
  /// For messages.
  std::string name() const { return isFile() ? text_ : code_ ? "share code" : "standard input"; }

  /// Throws FileError or InputError.
  FileContents read() const;
  /// As parseAny(), for what read() gave. Only a file lends a level its name.
  Level parse(std::string_view contents, std::optional<ContestKind> kind = {}) const;

 private:
  std::string text_;
  bool code_;
};

}  // namespace scree::detail
