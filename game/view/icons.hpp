// The glyphs of Font Awesome 4 that the interface uses.
#pragma once

namespace scree::icon {

inline constexpr const char* acid = "\uf0c3";
inline constexpr const char* again = "\uf021";
inline constexpr const char* behind = "\uf24d";
inline constexpr const char* bolt = "\uf0e7";
inline constexpr const char* bomb = "\uf1e2";
inline constexpr const char* brush = "\uf1fc";
inline constexpr const char* check = "\uf00c";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* disc = "\uf111";
inline constexpr const char* drain = "\uf00a";
inline constexpr const char* edit = "\uf040";
inline constexpr const char* erase = "\uf12d";
inline constexpr const char* eye = "\uf06e";
inline constexpr const char* file = "\uf016";
inline constexpr const char* fire = "\uf06d";
inline constexpr const char* fit = "\uf0b2";
inline constexpr const char* flood = "\uf0ab";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* follow = "\uf05b";
inline constexpr const char* glass = "\uf000";
inline constexpr const char* goal = "\uf024";
inline constexpr const char* heavy = "\uf0e3";
inline constexpr const char* help = "\uf128";
inline constexpr const char* hint = "\uf0eb";
inline constexpr const char* keys = "\uf11c";
inline constexpr const char* lava = "\uf185";
inline constexpr const char* levels = "\uf009";
inline constexpr const char* line = "\uf068";
inline constexpr const char* menu = "\uf0c9";
inline constexpr const char* mineral = "\uf219";
inline constexpr const char* minus = "\uf068";
inline constexpr const char* mirror = "\uf0ec";
inline constexpr const char* more = "\uf0d8";
inline constexpr const char* muted = "\uf026";
inline constexpr const char* next = "\uf061";
inline constexpr const char* oil = "\uf1b3";
inline constexpr const char* palette = "\uf0d7";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* play = "\uf04b";
inline constexpr const char* plus = "\uf067";
inline constexpr const char* pour = "\uf2cc";
inline constexpr const char* puzzle = "\uf12e";
inline constexpr const char* rectangle = "\uf096";
inline constexpr const char* redo = "\uf064";
inline constexpr const char* ring = "\uf10c";
inline constexpr const char* rock = "\uf111";
inline constexpr const char* select = "\uf125";
inline constexpr const char* selectAll = "\uf247";
inline constexpr const char* settings = "\uf013";
inline constexpr const char* skip = "\uf050";
inline constexpr const char* sound = "\uf028";
inline constexpr const char* stamp = "\uf02e";
inline constexpr const char* star = "\uf005";
inline constexpr const char* step = "\uf051";
inline constexpr const char* stick = "\uf0d0";
inline constexpr const char* tap = "\uf0b0";
inline constexpr const char* trash = "\uf1f8";
inline constexpr const char* turn = "\uf01e";
inline constexpr const char* undo = "\uf112";
inline constexpr const char* up = "\uf148";
inline constexpr const char* wall = "\uf1b2";
inline constexpr const char* warning = "\uf071";
inline constexpr const char* water = "\uf043";
inline constexpr const char* wood = "\uf1bb";

}  // namespace scree::icon
