/* What windows_check.py gives the game as cloudflared.exe. Wine cannot run the stand-in itself as a
 * child, so this writes its arguments to a file for the check to pass on, and then runs until it
 * is killed. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
    FILE *file = getenv("TUNNEL_NAME") == NULL ? fopen("arguments.new", "wb") : NULL;
    if (file == NULL) {
        return EXIT_FAILURE;
    }
    for (int i = 1; i < argc; i++) {
        fprintf(file, "%s\n", argv[i]);
    }
    fclose(file);
    rename("arguments.new", "arguments");
    for (;;) {
        fprintf(stderr, "INF still here\n");
        fflush(stderr);
        sleep(1);
    }
}
