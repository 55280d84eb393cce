// The message with which a call refuses its input.
#pragma once

#include <stdexcept>
#include <string>

namespace scree {

/// The message of the `Error` that `call` throws, or "accepted".
template <class Error = std::runtime_error, class Call>
std::string refusalOf(Call call) {
  try {
    call();
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace scree
