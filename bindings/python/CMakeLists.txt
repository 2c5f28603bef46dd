# The package is plain Python (see pyproject.toml). A wheel adds the libraries and the program to it.
if(NOT SKBUILD)
    return()
endif()

# A wheel cannot hold symbolic links, so each library is one file under its SONAME.
set_property(TARGET sasbayes sasbayes_io PROPERTY VERSION)
install(TARGETS sasbayes sasbayes_io
        LIBRARY DESTINATION sasbayes/lib COMPONENT python NAMELINK_SKIP
        RUNTIME DESTINATION sasbayes/lib COMPONENT python)
install(TARGETS sasbayes_cli RUNTIME DESTINATION sasbayes/lib COMPONENT python)
install(FILES sasbayes_launcher.py DESTINATION . COMPONENT python)
