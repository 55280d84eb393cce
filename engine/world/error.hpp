// The errors that a player can cause and mend.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>

namespace scree {

/// Input that is malformed or past a limit. The message is fit to show.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  InputError(std::string_view file, std::size_t line, std::string_view cause)
      : std::runtime_error(std::string(file) + ":" + std::to_string(line) + ": " +
                           std::string(cause)) {}
};

/// A file that is not damaged, but was written by a later version.
class NewerFormatError : public InputError {
 public:
  using InputError::InputError;
};

/// A file that could not be read or written. The message is fit to show.
class FileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace scree
