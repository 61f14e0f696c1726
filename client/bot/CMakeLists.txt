# pong-bot, and a library of its parts, which the simulator's players share.
add_library(pong_bot STATIC bot.c swarm.c totals.c)
target_link_libraries(pong_bot PUBLIC pong_client)

add_executable(pong-bot main.c)
target_link_libraries(pong-bot pong_bot)
