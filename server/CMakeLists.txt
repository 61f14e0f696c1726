file(GLOB sources CONFIGURE_DEPENDS *.c lobby/*.c match/*.c ai/*.c)
add_library(pong_server STATIC ${sources})
target_link_libraries(pong_server PUBLIC pong_shared)

if(PONG_SERVER)
    add_subdirectory(daemon)
endif()
