# pong-bot, and a library of its parts, which the simulator's players share.
add_library(pong_bot STATIC bot.c brain.c brain_line.c command_words.c player.c swarm.c totals.c)
target_link_libraries(pong_bot PUBLIC pong_client)

# The bot never asks a router. The stub keeps the routers' libraries out of the server's package.
add_executable(pong-bot main.c ../online/router_none.c)
target_link_libraries(pong-bot pong_bot)
