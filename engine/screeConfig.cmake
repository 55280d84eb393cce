# Read by find_package(scree). Defines scree::engine, a static library that needs zlib and libb64.
include(CMakeFindDependencyMacro)
find_dependency(ZLIB)
list(PREPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
find_dependency(b64)
list(POP_FRONT CMAKE_MODULE_PATH)
include(${CMAKE_CURRENT_LIST_DIR}/screeTargets.cmake)
