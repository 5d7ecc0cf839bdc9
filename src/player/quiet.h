/* Shuts the process's standard output and error while code that we only host is running. */
#pragma once

typedef struct Quiet {
    int saved[2];
} Quiet;

Quiet quiet_begin(void);
void quiet_end(Quiet quiet);
