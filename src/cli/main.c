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

static CliStatus run_command(char **words)
{
    Nearest nearest = {.typed = words[0]};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(words[0], commands[i]->name) == 0) {
            g_autoptr(GError) error = NULL;
            return commands[i] == &cli_doctor || resource_check(&error)
                       ? commands[i]->run(commands[i], words)
                       : cli_fail("%s", error->message);
        }
        nearest_consider(&nearest, commands[i]->name);
    }
    g_autofree char *advice = nearest_advice(&nearest, "see `trigon --help`");
    cli_fail("trigon: there is no command \"%s\"; %s", words[0], advice);
    return CLI_WRONG_USAGE;
}

static CliStatus run(char **words)
{
    if (words[0] == NULL) {
        print_help(stderr);
        return CLI_WRONG_USAGE;
    }
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, words[0])) {
        if (words[1] != NULL) {
            return run_command((char *[]){words[1], (char[]){"--help"}, NULL});
        }
        print_help(stdout);
    } else if (strcmp(words[0], "--version") == 0) {
        puts("Trigon " TRIGON_VERSION);
    } else if (strcmp(words[0], WORKER_COMMAND) == 0) {
        worker_serve();
    } else {
        return run_command(words);
    }
    return CLI_SUCCESS;
}

int main(G_GNUC_UNUSED int count, char **words)
{
    /* Only for the encoding of file names and messages: numbers in files never follow a locale. */
    (void)setlocale(LC_CTYPE, "");
    g_set_print_handler(print_as_it_is);
    CliStatus status = run(words + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        status =
            cli_fail("standard output: some of it was not written; check that the disk has room");
    }
    return (int)status;
}
