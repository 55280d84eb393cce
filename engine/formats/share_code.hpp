// A level as one line of text: "scree1:", the length of its level file, ":", and that file
// deflated (zlib, with its checksum) in base64.
#pragma once

#include <string_view>

#include "engine/world/effort.hpp"
#include "engine/world/level.hpp"

namespace scree {

std::string encodeShareCode(const Level& level, const Pulse& pulse = {});

/// Whether `text` begins as a code of any version does.
bool isShareCode(std::string_view text);

/// The first whole code in `text`, whatever has been put around or into it. Throws InputError.
Level decodeShareCode(std::string_view text);

}  // namespace scree
