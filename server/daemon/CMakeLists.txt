pkg_check_modules(DAEMON_LIBS REQUIRED IMPORTED_TARGET libevent_core libevent_extra libcjson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(pong-server ${sources})
target_link_libraries(pong-server PRIVATE pong_store PkgConfig::DAEMON_LIBS)
