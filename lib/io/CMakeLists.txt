find_package(HDF5 REQUIRED COMPONENTS C)
find_package(Iconv REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS *.cpp)
add_library(sasbayes_io SHARED ${io_sources})
target_compile_definitions(sasbayes_io PRIVATE SASBAYES_IO_BUILDING)
target_include_directories(sasbayes_io PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_link_libraries(sasbayes_io
    PUBLIC sasbayes
    PRIVATE HDF5::HDF5 Iconv::Iconv pugixml::pugixml ZLIB::ZLIB fmt::fmt-header-only)
sasbayes_public_library(sasbayes_io)
