// A level as one line of text: "scree1:", the length of its level file, ":", and that file
// deflated (zlib, with its checksum) in base64.
#pragma once

#include <string_view>

#include "engine/world/level.hpp"

namespace scree {

std::string encodeShareCode(const Level& level);

/// Whether `text` begins as a code of any version does.
bool isShareCode(std::string_view text);

/// White space anywhere in the code is passed over. Throws InputError.
Level decodeShareCode(std::string_view text);

}  // namespace scree
