#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"
#include "import/worker.h"
#include "project/nearest.h"
#include "project/resource.h"

static const CliCommand *const commands[] = {&cli_new,  &cli_build,     &cli_run,
                                             &cli_play, &cli_edit,      &cli_convert,
                                             &cli_card, &cli_reference, &cli_doctor};

static void print_help(FILE *stream)
{
    (void)fputs("Trigon makes games for the original PlayStation.\n\n"
                "Usage: trigon COMMAND [OPTION...] [ARGUMENT...]\n\n",
                stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *summary = commands[i]->summary;
        (void)fprintf(stream, "  %-10s %.*s\n", commands[i]->name, (int)strcspn(summary, "\n"),
                      summary);
    }
    (void)fputs("\nEach command has --help. To begin:\n  trigon new MyGame && trigon play MyGame\n",
                stream);
}

/* Like all else that is printed, --help is UTF-8 in every locale. */
static void print_as_it_is(const char *text)
{
    (void)fputs(text, stdout);
}

int main(int count, char **words)
{
    /* Only for the encoding of file names and messages: numbers in files never follow a locale. */
    (void)setlocale(LC_CTYPE, "");
    g_set_print_handler(print_as_it_is);
    if (count < 2) {
        print_help(stderr);
        return CLI_WRONG_USAGE;
    }
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, words[1])) {
        print_help(stdout);
        return CLI_SUCCESS;
    }
    if (strcmp(words[1], "--version") == 0) {
        puts("Trigon " TRIGON_VERSION);
        return CLI_SUCCESS;
    }
    if (strcmp(words[1], WORKER_COMMAND) == 0) {
        worker_serve();
        return CLI_SUCCESS;
    }
    Nearest nearest = {.typed = words[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(words[1], commands[i]->name) == 0) {
            g_autoptr(GError) error = NULL;
            return (int)(commands[i] == &cli_doctor || resource_check(&error)
                             ? commands[i]->run(commands[i], words + 1)
                             : cli_fail("%s", error->message));
        }
        nearest_consider(&nearest, commands[i]->name);
    }
    g_autofree char *advice = nearest_advice(&nearest, "see `trigon --help`");
    cli_fail("trigon: there is no command \"%s\"; %s", words[1], advice);
    return CLI_WRONG_USAGE;
}
