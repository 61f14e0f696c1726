# What `cmake --install` and the packages hold. There is one component for each package.
include(GNUInstallDirs)
set(here ${CMAKE_CURRENT_LIST_DIR})
set(share ${CMAKE_INSTALL_DATADIR})
find_program(HELP2MAN help2man)

function(install_program name component summary)
    install(TARGETS ${name} COMPONENT ${component})
    if(WIN32)
        target_sources(${name} PRIVATE ${here}/windows/program.rc)
    elseif(HELP2MAN AND NOT CMAKE_CROSSCOMPILING)
        # The manual page is the program's own --help, so that each option is described once.
        add_custom_command(
            OUTPUT ${name}.6 DEPENDS ${name} VERBATIM
            COMMAND ${HELP2MAN} --section=6 --no-info --locale=C.UTF-8 "--name=${summary}"
                    --include=${here}/manual.h2m --output=${name}.6 $<TARGET_FILE:${name}>)
        add_custom_target(${name}-manual ALL DEPENDS ${name}.6)
        install(FILES ${PROJECT_BINARY_DIR}/${name}.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6
                COMPONENT ${component} OPTIONAL)
    endif()
endfunction()

if(TARGET pong)
    install_program(pong pong "play a friend online, or the computer")
    install(FILES ${here}/pong.desktop DESTINATION ${share}/applications COMPONENT pong)
    install(FILES assets/icon.svg DESTINATION ${share}/icons/hicolor/scalable/apps RENAME pong.svg
            COMPONENT pong)
    install(FILES docs/playing.md docs/organising.md docs/files.md
            DESTINATION ${share}/doc/pong COMPONENT pong)
    install(FILES assets/Jura-OFL.txt TYPE DOC)
endif()
if(TARGET pong-server)
    install_program(pong-server pong-server "dedicated server for Pong")
    install_program(pong-bot pong-server "play a Pong server, to test or size it")
    install(FILES client/bot/brain.py DESTINATION ${share}/pong-server COMPONENT pong-server)
    install(FILES docs/organising.md docs/hosting.md docs/operating.md docs/security.md
            DESTINATION ${share}/doc/pong-server COMPONENT pong-server)
    install(FILES ${here}/pong-server.service DESTINATION lib/systemd/system)
endif()
install(FILES LICENSE TYPE DOC)
