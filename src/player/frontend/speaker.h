/* The computer's sound device. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Speaker Speaker;

/* NULL if there is none. */
Speaker *speaker_open(void);
void speaker_close(Speaker *speaker);

/* Queues `pairs` of 44.1 kHz samples, which are to come at that rate. `speaker` may be NULL. */
void speaker_play(Speaker *speaker, const int16_t *samples, size_t pairs);
