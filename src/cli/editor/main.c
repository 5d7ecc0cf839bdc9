/* trigon-editor [DIR], which `trigon edit` starts once it has checked the arguments. */
#include <stdio.h>

#include "editor/shell/application.h"

int main(int count, char **words)
{
    /* By which `trigon doctor` knows that the program and its libraries load. */
    if (g_strcmp0(words[1], "--version") == 0) {
        return puts("Trigon " TRIGON_VERSION) == EOF;
    }
    g_autoptr(GError) error = NULL;
    if (!application_start(&error) || !application_open(count > 1 ? words[1] : NULL, &error)) {
        (void)fprintf(stderr, "%s\n", error->message);
        return 1;
    }
    while (application_is_alive()) {
        g_main_context_iteration(NULL, TRUE);
    }
    return 0;
}
