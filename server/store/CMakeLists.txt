# For pong-server, and for a game that hosts. The page has no SQLite.
pkg_check_modules(STORE_LIBS REQUIRED IMPORTED_TARGET sqlite3)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(pong_store STATIC ${sources})
target_link_libraries(pong_store PUBLIC pong_server PkgConfig::STORE_LIBS)
