# The engine's tests, with this folder's in place of those that know Linux. ./run starts them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp ../engine/*.cpp)
list(FILTER sources EXCLUDE REGEX "engine/(files|memory)_test.cpp$")
add_executable(engine_tests EXCLUDE_FROM_ALL ${sources})
target_link_libraries(engine_tests PRIVATE scree_test_support GTest::gmock_main rapidcheck)
# Twelve files as one need more sections than a plain object has.
target_compile_options(engine_tests PRIVATE -Og -Wa,-mbig-obj)
set_target_properties(scree_test_support PROPERTIES EXCLUDE_FROM_ALL ON)
