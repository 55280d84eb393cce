// The whole engine: worlds, rules, fast paths, files, sessions and puzzles.
#pragma once

#include "engine/formats/files.hpp"
#include "engine/formats/grid_text.hpp"
#include "engine/formats/level_file.hpp"
#include "engine/formats/load.hpp"
#include "engine/formats/move_text.hpp"
#include "engine/formats/share_code.hpp"
#include "engine/puzzle/ink.hpp"
#include "engine/puzzle/referee.hpp"
#include "engine/puzzle/solver.hpp"
#include "engine/rules/rules.hpp"
#include "engine/session/foresight.hpp"
#include "engine/session/journeys.hpp"
#include "engine/session/session.hpp"
#include "engine/world/drawing.hpp"
#include "engine/world/own_materials.hpp"
#include "engine/world/terrain.hpp"
