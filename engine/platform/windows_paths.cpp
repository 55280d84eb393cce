// GCC 12's std::filesystem::path takes a narrow name as Latin-1, by way of mbrtowc(), though it
// gives one back as UTF-8. Linked with --wrap=mbrtowc, this makes it take UTF-8 too.
#include <windows.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cwchar>
#include <utility>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t count,
                                      std::mbstate_t* owed) {
  // A surrogate pair's second unit is returned with the character's last byte.
  if (*owed != 0) {
    *unit = static_cast<wchar_t>(std::exchange(*owed, 0));
    return 1;
  }
  const int length = std::clamp(std::countl_one(static_cast<unsigned char>(*bytes)), 1,
                                static_cast<int>(std::clamp<std::size_t>(count, 1, 4)));
  std::array<wchar_t, 4> units{};
  const int made = MultiByteToWideChar(CP_UTF8, 0, bytes, length, units.data(), units.size());
  *unit = units[0];
  if (IS_HIGH_SURROGATE(units[0])) *owed = units[1];
  return static_cast<std::size_t>(*owed != 0 ? length - 1 : made == 1 ? length : 1);
}
