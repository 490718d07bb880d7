# The program, and the library as the CMake package ndfn::ndfn.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ndfn)

install(TARGETS ndfn_cli)
install(TARGETS ndfn EXPORT ndfn-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ndfn TYPE INCLUDE)
install(EXPORT ndfn-targets NAMESPACE ndfn:: DESTINATION ${package_folder})

configure_package_config_file(cmake/ndfn-config.cmake.in package/ndfn-config.cmake
  INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(package/ndfn-config-version.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder})
