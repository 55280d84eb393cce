# Every build of the tests compiles the targets, so that they cannot rot. SCREE_FUZZ links them.
set(targets level materials contest share_code rules)
list(TRANSFORM targets APPEND .cpp OUTPUT_VARIABLE sources)
if(NOT SCREE_FUZZ)
  add_library(fuzz_targets OBJECT entry.cpp ${sources})
  set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(fuzz_targets PRIVATE scree::engine)
  return()
endif()

foreach(target IN LISTS targets)
  add_executable(fuzz_${target} entry.cpp ${target}.cpp)
  target_link_libraries(fuzz_${target} PRIVATE scree::engine -fsanitize=fuzzer)
endforeach()
