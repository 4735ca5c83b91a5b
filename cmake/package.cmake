# What find_package(validoku) reads.

include(CMakePackageConfigHelpers)
configure_file(cmake/validoku-config.cmake.in validoku-config.cmake @ONLY)
write_basic_package_version_file(validoku-config-version.cmake COMPATIBILITY SameMajorVersion)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/validoku)
install(EXPORT validoku-targets NAMESPACE validoku:: DESTINATION ${package_folder})
install(FILES ${PROJECT_BINARY_DIR}/validoku-config.cmake ${PROJECT_BINARY_DIR}/validoku-config-version.cmake
    DESTINATION ${package_folder})
install(FILES LICENSE TYPE DOC)
