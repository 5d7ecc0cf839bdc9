/* The computer's sound device. Without one it is silent. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Speaker Speaker;

Speaker *speaker_open(void);
void speaker_close(Speaker *speaker);

/* Queues `pairs` of 44.1 kHz samples, which are to come at that rate. */
void speaker_play(Speaker *speaker, const int16_t *samples, size_t pairs);
