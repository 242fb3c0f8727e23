# The C library, shared and static, with its files for CMake and pkg-config.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

foreach(kind shared static)
  string(TOUPPER ${kind} upper)
  add_library(${kind} ${upper} ${core_objects} $<TARGET_OBJECTS:c_border>)
  target_link_libraries(${kind} PRIVATE Threads::Threads)
  target_include_directories(${kind} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/c/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${kind} PROPERTIES OUTPUT_NAME blokus-fast LINKER_LANGUAGE CXX)
endforeach()
set_target_properties(shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(MSVC)  # The DLL's import library has the plain name.
  set_target_properties(static PROPERTIES OUTPUT_NAME blokus-fast-static)
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/blokus-fast)
install(TARGETS shared static EXPORT blokus-fast-targets)
install(EXPORT blokus-fast-targets NAMESPACE blokus-fast:: DESTINATION ${package_dir})
install(FILES cpp/c/include/blokus_fast.h TYPE INCLUDE)
write_basic_package_version_file(blokus-fast-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/blokus-fast-config.cmake ${PROJECT_BINARY_DIR}/blokus-fast-config-version.cmake
  DESTINATION ${package_dir})

# Paths are relative to the file, since the prefix may be chosen as late as `cmake --install`.
file(RELATIVE_PATH pc_to_prefix /prefix/${CMAKE_INSTALL_LIBDIR}/pkgconfig /prefix)
if(NOT WIN32)
  set(pc_rpath "-Wl,-rpath,\${libdir}")
endif()
if(APPLE)
  set(pc_private "-lc++")
else()
  set(pc_private "-lstdc++ -lm -pthread")
endif()
configure_file(cmake/blokus-fast.pc.in blokus-fast.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/blokus-fast.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
