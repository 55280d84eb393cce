#include <engine/scree.hpp>
#include <iostream>

int main() try {
  scree::Level level = scree::parseLevel("format = 1\nwidth = 5\nheight = 3", "example.toml");
  level.moves.push_back(scree::parseMove("rock 3 4", level.grid.size()));
  std::cout << scree::formatGrid(scree::skip(level.grid, level.moves));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
