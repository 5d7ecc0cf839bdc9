#include "authoring/convert.h"

#include "cli/cli.h"
#include "device/spu.h"
#include "format/adpcm.h"

enum { NO_RATE = G_MININT, DEFAULT_RATE = 22050, LEAST_RATE = 1000, MOST_RATE = SPU_RATE };

static CliStatus run(const CliCommand *command, char **words)
{
    int rate = NO_RATE;
    gboolean loop = FALSE;
    const GOptionEntry options[] = {
        {"rate", 0, 0, G_OPTION_ARG_INT, &rate, "A .vag's sample rate; by default 22050", "HZ"},
        {"loop", 0, 0, G_OPTION_ARG_NONE, &loop, "Make a .vag that loops", NULL},
        {0},
    };
    g_auto(GStrv) arguments = cli_parse(command, words, options, 2, 2);
    if (arguments == NULL) {
        return CLI_WRONG_USAGE;
    }
    ConvertFormat format = convert_format_of(arguments[1]);
    if (format == CONVERT_UNKNOWN) {
        return cli_wrong_usage(command, "%s must end in .tim, .vag or .xa", arguments[1]);
    }
    if (format != CONVERT_VAG &&
        (loop || (rate != NO_RATE && (format != CONVERT_XA || rate != XA_RATE)))) {
        return cli_wrong_usage(command, "--rate and --loop are for .vag files");
    }
    rate = rate == NO_RATE ? DEFAULT_RATE : rate;
    if (rate < LEAST_RATE || rate > MOST_RATE) {
        return cli_wrong_usage(command, "--rate must be from %d to %d", LEAST_RATE, MOST_RATE);
    }
    g_autoptr(Report) report = cli_report_new();
    gboolean converted = convert_file(arguments[0], arguments[1], rate, loop, report);
    cli_report_print(report);
    return converted ? CLI_SUCCESS : CLI_FAILED;
}

const CliCommand cli_convert = {
    "convert", "IN OUT", "Converts a picture to .tim, or a sound to .vag or .xa.",
    "  trigon convert wall.png wall.tim\n  trigon convert hum.wav hum.vag --rate 11025 --loop",
    run};
