// Making the texts that tests feed to the readers.
#pragma once

#include <string>

namespace scree {

/// The path of a file in tests/fixtures.
std::string fixture(std::string_view name);
std::string fixtureText(std::string_view name);

std::string repeated(std::string_view text, std::size_t times);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

}  // namespace scree
