# A separate project, which knows only the installed package.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C CXX)

find_package(sasbayes 1.0 REQUIRED)

add_executable(count_populations count_populations.c)
target_link_libraries(count_populations PRIVATE sasbayes::sasbayes_io)

add_executable(core_only core_only.cpp)
target_link_libraries(core_only PRIVATE sasbayes::sasbayes)
