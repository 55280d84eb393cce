cmake_minimum_required(VERSION 3.25)
project(scree VERSION 1.0.0 LANGUAGES CXX
  DESCRIPTION "A falling-sand game that is exact, instant and rewindable")

find_package(GTest QUIET)
find_package(rapidcheck QUIET)
if(PROJECT_IS_TOP_LEVEL AND GTest_FOUND AND rapidcheck_FOUND)
  set(can_test ON)
endif()

option(SCREE_GAME "Build the game; without it, the engine and scree-cli need no SDL" ON)
option(SCREE_TESTS "Build the tests; on by default where their libraries are installed" ${can_test})
option(SCREE_BENCHMARKS "Build the benchmarks" OFF)
option(SCREE_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)
option(SCREE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SCREE_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
set(SCREE_IMGUI_DIR "" CACHE PATH "A Dear ImGui source folder, to use in place of the system's")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(GNUInstallDirs)

if(SCREE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(SCREE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

add_subdirectory(third_party)

# From here on, all code is the project's own.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
  -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual -Wformat=2 -Wimplicit-fallthrough)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # GCC 12 raises it for plain std::string concatenation.
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${SCREE_WARNINGS_AS_ERRORS})

add_subdirectory(engine)
add_subdirectory(game)
add_subdirectory(assets)
if(SCREE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SCREE_TESTS OR SCREE_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(SCREE_BENCHMARKS)
  add_subdirectory(tests/bench)
endif()
