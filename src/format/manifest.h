/* The opening of DATA/MANIFEST.JSN, which is all that the runtime reads of it: the game's settings,
 * its scenes and its tracks. The key "assets" follows, for people and tools. */
#pragma once

#include "format/input.h"
#include "format/json.h"
#include "format/loading.h"
#include "format/save.h"
#include "format/track.h"

#define MANIFEST_FOLDER "DATA"
#define MANIFEST_NAME "MANIFEST.JSN"

enum { MANIFEST_VERSION = 1 };

typedef struct ManifestGame {
    uint32_t screen_width;
    uint32_t frame_vblanks;
    uint32_t lua_heap, packet_buffer; /* in bytes */
    bool pal;
    bool restart_music;
    InputSettings input;
    SaveSettings save;
    LoadingSettings loading;
} ManifestGame;

typedef struct ManifestScene {
    char name[LIMIT_NAME + 1];
    char file[13]; /* its name in each of the six folders */
} ManifestScene;

typedef struct Manifest {
    ManifestGame game;
    uint32_t version;
    uint32_t start_scene;
    uint32_t scene_count, track_count;
    ManifestScene scenes[LIMIT_SCENES];
    Track tracks[LIMIT_TRACKS];
} Manifest;

extern const JsonKey manifest_keys[];

/* Returns false unless the text is a manifest of this version whose figures are all in range. */
bool manifest_read(const char *text, size_t size, Manifest *manifest);

/* The scene's index, or -1. */
int32_t manifest_find_scene(const Manifest *manifest, const char *name);
