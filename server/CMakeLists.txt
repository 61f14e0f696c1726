file(GLOB sources CONFIGURE_DEPENDS *.c lobby/*.c match/*.c ai/*.c web/*.c)
add_library(pong_server STATIC ${sources})
target_link_libraries(pong_server PUBLIC pong_shared)
include(web/page.cmake)
embed_page(pong_server)

if(PONG_SERVER)
    add_subdirectory(daemon)
endif()
