find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
if(WIN32)
  # Child processes are for the tests on Linux. tests/windows has its own way to run the programs.
  list(FILTER support_sources EXCLUDE REGEX process.cpp$)
endif()
add_library(scree_test_support STATIC ${support_sources})
target_link_libraries(scree_test_support PUBLIC scree::engine scree_fmt)
target_compile_definitions(scree_test_support PUBLIC SCREE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  SCREE_BINARY_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}" $<$<BOOL:${SCREE_SANITIZE}>:SCREE_SANITIZE>)

if(WIN32)
  add_subdirectory(windows)
  return()
endif()

# One test program for each folder.
function(scree_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${folder}_tests PRIVATE scree_test_support GTest::gmock_main rapidcheck ${ARGN})
  # The tests' own code needs little speed or checking, and so compiles far sooner.
  target_compile_options(${folder}_tests PRIVATE -Og $<$<BOOL:${SCREE_SANITIZE}>:-fno-sanitize=undefined>)
  set(discovery ${folder}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
  gtest_discover_tests(${discovery} TEST_FILTER -RealWindow.* PROPERTIES TIMEOUT 900 LABELS ${folder})
  # The game tells short work from long by the clock, so these must not wait for a core.
  if(folder STREQUAL game)
    gtest_discover_tests(${discovery} TEST_FILTER RealWindow.*
      PROPERTIES TIMEOUT 900 LABELS ${folder} RUN_SERIAL ON)
  endif()
endfunction()

scree_add_tests(engine)
scree_add_tests(cli scree_stb)
add_dependencies(cli_tests scree-cli)
# A sanitized engine would link only into a program that is sanitized too.
if(NOT SCREE_SANITIZE)
  scree_add_tests(package)
  target_compile_definitions(package_tests PRIVATE SCREE_GAME=$<BOOL:${SCREE_GAME}>
    SCREE_CMAKE="${CMAKE_COMMAND}" SCREE_GENERATOR="${CMAKE_GENERATOR}"
    SCREE_COMPILER="${CMAKE_CXX_COMPILER}")
  # Compiled here too, so that it gets the project's warnings and linting.
  add_library(package_example OBJECT package/example/main.cpp)
  target_link_libraries(package_example PRIVATE scree::engine)
endif()
if(SCREE_GAME)
  scree_add_tests(game scree_app scree_stb)
  # The storm names only the fields of SDL's events that matter.
  target_compile_options(game_tests PRIVATE -Wno-missing-field-initializers)
  add_dependencies(game_tests scree)
endif()
