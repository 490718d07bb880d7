# Run by CPack on the staged files, where Debian differs from a plain install.

if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
set(usr ${CPACK_TEMPORARY_DIRECTORY}/program/usr)

# The package's dependencies are all in the system's folders.
file(GLOB programs ${CPACK_TEMPORARY_DIRECTORY}/*/usr/bin/*)
foreach(program IN LISTS programs)
  file(RPATH_REMOVE FILE ${program})
endforeach()

# A cross build may have neither the man page nor the completions.
if(EXISTS ${usr}/share/man)
  execute_process(COMMAND gzip -9n ${usr}/share/man/man1/ndfn.1 COMMAND_ERROR_IS_FATAL ANY)
  # Debian's zsh reads site-functions only under /usr/local.
  file(RENAME ${usr}/share/zsh/site-functions ${usr}/share/zsh/vendor-completions)
endif()

foreach(component program mpi library)
  if(NOT EXISTS ${CPACK_TEMPORARY_DIRECTORY}/${component})
    continue()
  endif()
  string(TOUPPER ${component} name)
  set(notices
    ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share/doc/${CPACK_DEBIAN_${name}_PACKAGE_NAME}/notices)
  file(MAKE_DIRECTORY ${notices})
  foreach(package IN LISTS CPACK_NDFN_EMBEDDED_${component})
    file(COPY_FILE /usr/share/doc/${package}/copyright ${notices}/${package}.txt)
  endforeach()
  if(CPACK_NDFN_HAS_CUDA)
    if(NOT EXISTS "${CPACK_NDFN_CUDA_NOTICE}")
      message(FATAL_ERROR "The packages embed CUDA's runtime. Set NDFN_CUDA_NOTICE to its licence.")
    endif()
    file(COPY_FILE ${CPACK_NDFN_CUDA_NOTICE} ${notices}/cuda.txt)
  endif()
endforeach()

# Folders would otherwise follow the builder's umask.
execute_process(COMMAND chmod -R u=rwX,go=rX ${CPACK_TEMPORARY_DIRECTORY} COMMAND_ERROR_IS_FATAL ANY)
