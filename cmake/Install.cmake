# Installs three components: `program`, with its manual; `mpi`, if that is built; and `library`, the
# CMake package ndfn::ndfn.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# So that the program finds libraries outside the system's folders, as conda's and a module's are.
set_target_properties(ndfn_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ndfn_cli COMPONENT program)
if(TARGET ndfn_mpi)
  set_target_properties(ndfn_mpi PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ndfn_mpi COMPONENT mpi)
endif()
install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)

# Installs what the program prints for the remaining arguments. The file is made with each link, so
# it is there even if only the program was built.
function(ndfn_install_printed folder name)
  set(file ${PROJECT_BINARY_DIR}/printed/${name})
  add_custom_command(TARGET ndfn_cli POST_BUILD COMMAND ndfn_cli ${ARGN} > ${file}
    BYPRODUCTS ${file} VERBATIM)
  install(FILES ${file} DESTINATION ${folder} COMPONENT program)
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
  ndfn_install_printed(${CMAKE_INSTALL_MANDIR}/man1 ndfn.1 help --man)
  ndfn_install_printed(${CMAKE_INSTALL_DATADIR}/bash-completion/completions ndfn completion bash)
  ndfn_install_printed(${CMAKE_INSTALL_DATADIR}/zsh/site-functions _ndfn completion zsh)
  ndfn_install_printed(${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d ndfn.fish completion fish)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ndfn)
install(TARGETS ndfn EXPORT ndfn-targets COMPONENT library
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ndfn TYPE INCLUDE COMPONENT library)
install(EXPORT ndfn-targets NAMESPACE ndfn:: DESTINATION ${package_folder} COMPONENT library)

configure_package_config_file(cmake/ndfn-config.cmake.in package/ndfn-config.cmake
  INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(package/ndfn-config-version.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_folder} COMPONENT library)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Package.cmake)
endif()
