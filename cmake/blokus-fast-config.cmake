# Defines the targets blokus-fast::shared and blokus-fast::static. The second needs CXX enabled.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/blokus-fast-targets.cmake")
