pkg_check_modules(SHARED_LIBS REQUIRED IMPORTED_TARGET libenet libsodium libutf8proc)

file(GLOB sources CONFIGURE_DEPENDS base/*.c game/*.c protocol/*.c net/*.c net/enet/*.c cli/*.c os/async_task.c)
add_library(pong_shared STATIC ${sources} os/$<IF:$<PLATFORM_ID:Windows>,windows,posix>.c)
target_link_libraries(pong_shared PUBLIC PkgConfig::SHARED_LIBS Threads::Threads m)
if(WIN32)
    target_link_libraries(pong_shared PUBLIC iphlpapi ws2_32)
endif()
