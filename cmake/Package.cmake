# find_package(sasbayes). The libraries are shared and their headers are plain C, so the exported
# targets depend on nothing and are the whole configuration.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sasbayes)
install(EXPORT sasbayes-targets FILE sasbayesConfig.cmake NAMESPACE sasbayes::
        DESTINATION ${package_folder} COMPONENT development)
write_basic_package_version_file(sasbayesConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/sasbayesConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT development)
install(FILES LICENSE TYPE DOC COMPONENT runtime)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME sasbayes-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_PACKAGE_CONTACT "The sasbayes project")
    set(CPACK_PACKAGE_DESCRIPTION "The libraries, their headers and the sasbayes program.")
    set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION science)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
    include(CPack)
endif()
