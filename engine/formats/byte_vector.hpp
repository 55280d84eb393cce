// A path that release 1 installed.
#pragma once

#include "engine/world/byte_vector.hpp"
