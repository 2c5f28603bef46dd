install(DIRECTORY ./ DESTINATION ${CMAKE_INSTALL_DATADIR}/sasbayes/julia/Sasbayes
        COMPONENT development FILES_MATCHING PATTERN "*.jl" PATTERN "Project.toml")
