/* The outcome of one step of work that goes on over many frames. */
#pragma once

typedef enum Progress { PROGRESS_WAITING, PROGRESS_DONE, PROGRESS_FAILED } Progress;
