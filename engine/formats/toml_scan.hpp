// A quick look over a TOML file, to keep from the parser what it cannot cope with.
#pragma once

#include "engine/formats/text.hpp"

namespace scree {

/// The parser recurses for each part of a dotted key, and takes about a hundred bytes a value.
/// Throws InputError, naming the limit, if `document` could exhaust the stack or the memory.
void checkTomlLimits(const Passage& document);

/// The text between the quotes of `key = 'string'`, if that comes before any section or array, and
/// no escape changes its meaning.
std::optional<Passage> findVerbatimString(const Passage& document, std::string_view key);

}  // namespace scree
