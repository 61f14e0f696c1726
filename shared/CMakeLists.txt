pkg_check_modules(SHARED_LIBS REQUIRED IMPORTED_TARGET libenet libsodium libutf8proc
                  libevent_core libevent_extra libmd)
find_library(WSLAY_LIBRARY wslay REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS base/*.c game/*.c protocol/*.c net/*.c net/enet/*.c web/*.c cli/*.c
     os/async_task.c)
set(system $<IF:$<PLATFORM_ID:Windows>,windows,posix>)
add_library(pong_shared STATIC ${sources} os/${system}.c os/${system}_child.c)
target_link_libraries(pong_shared PUBLIC ${WSLAY_LIBRARY} PkgConfig::SHARED_LIBS Threads::Threads m)
if(WIN32)
    target_link_libraries(pong_shared PUBLIC iphlpapi ws2_32)
endif()
