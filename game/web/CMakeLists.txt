# The game for a browser, and the static site around it.
add_executable(scree main.cpp)
target_link_libraries(scree PRIVATE scree_app fmt::fmt embind)
target_compile_options(scree PRIVATE -O1)
# The panels and commands are much of the download, and little of the work.
target_compile_options(scree_app PRIVATE -Oz)
target_compile_options(scree_imgui PRIVATE -Oz)
target_compile_options(scree_engine PRIVATE -O2)
target_compile_options(scree_view PRIVATE -O2)
target_link_options(scree PRIVATE -Os -sASYNCIFY -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB
  -sSTACK_SIZE=1MB -sENVIRONMENT=web -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sINVOKE_RUN=0
  -sEXPORTED_RUNTIME_METHODS=FS,callMain -sGL_ENABLE_GET_PROC_ADDRESS
  -Wno-version-check
  # No fibre makes way under these, so they need not be able to: that is smaller, and faster.
  # The names stay mangled, since a demangled template's begins with its return type.
  -sASYNCIFY_REMOVE=@${CMAKE_CURRENT_SOURCE_DIR}/never_paused.txt LINKER:--no-demangle
  # For a test of that list.
  LINKER:--Map=${PROJECT_BINARY_DIR}/scree.map
  "SHELL:--embed-file '${PROJECT_SOURCE_DIR}/assets/levels@/levels'")
file(GLOB_RECURSE levels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/levels/*)
set_target_properties(scree PROPERTIES LINK_DEPENDS "${levels};${CMAKE_CURRENT_SOURCE_DIR}/never_paused.txt")

add_custom_target(site ALL DEPENDS scree VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DBUILT=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
    -DSITE=${PROJECT_BINARY_DIR}/site -P ${CMAKE_CURRENT_SOURCE_DIR}/site.cmake)
