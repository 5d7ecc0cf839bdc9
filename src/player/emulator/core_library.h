/* Finds and loads a libretro core. */
#pragma once

#include <gmodule.h>
#include <libretro.h>

#define CORE_FUNCTIONS(X)                                                                          \
    X(unsigned, api_version, (void))                                                               \
    X(void, set_environment, (retro_environment_t))                                                \
    X(void, set_video_refresh, (retro_video_refresh_t))                                            \
    X(void, set_audio_sample, (retro_audio_sample_t))                                              \
    X(void, set_audio_sample_batch, (retro_audio_sample_batch_t))                                  \
    X(void, set_input_poll, (retro_input_poll_t))                                                  \
    X(void, set_input_state, (retro_input_state_t))                                                \
    X(void, set_controller_port_device, (unsigned, unsigned))                                      \
    X(void, init, (void))                                                                          \
    X(void, deinit, (void))                                                                        \
    X(bool, load_game, (const struct retro_game_info *))                                           \
    X(void, unload_game, (void))                                                                   \
    X(void, run, (void))                                                                           \
    X(size_t, serialize_size, (void))                                                              \
    X(bool, serialize, (void *, size_t))                                                           \
    X(bool, unserialize, (const void *, size_t))                                                   \
    X(void *, get_memory_data, (unsigned))                                                         \
    X(size_t, get_memory_size, (unsigned))

typedef struct CoreLibrary {
    GModule *module;
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration
#define CORE_FIELD(result, name, parameters) result(*name) parameters;
    CORE_FUNCTIONS(CORE_FIELD)
#undef CORE_FIELD
} CoreLibrary;

/* With no `path`, takes the one in TRIGON_CORE, or else Beetle PSX from where systems put it. */
gboolean core_library_open(CoreLibrary *library, const char *path, GError **error);
void core_library_close(CoreLibrary *library);
