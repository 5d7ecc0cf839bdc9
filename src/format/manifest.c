#include "format/manifest.h"

#include <string.h>

#include "format/name.h"
#include "format/vram.h"

static const JsonKey game_keys[] = {
    {JSON_MEMBER("screenWidth", JSON_KEY_NUMBER, ManifestGame, screen_width)},
    {JSON_MEMBER("frameVblanks", JSON_KEY_NUMBER, ManifestGame, frame_vblanks)},
    {JSON_MEMBER("luaHeap", JSON_KEY_NUMBER, ManifestGame, lua_heap)},
    {JSON_MEMBER("packetBuffer", JSON_KEY_NUMBER, ManifestGame, packet_buffer)},
    {JSON_MEMBER("pal", JSON_KEY_BOOL, ManifestGame, pal)},
    {JSON_MEMBER("restartMusic", JSON_KEY_BOOL, ManifestGame, restart_music)},
    {JSON_MEMBER("input", JSON_KEY_BYTES, ManifestGame, input)},
    {JSON_MEMBER("save", JSON_KEY_BYTES, ManifestGame, save)},
    {JSON_MEMBER("loading", JSON_KEY_BYTES, ManifestGame, loading)},
    {0},
};

static const JsonKey scene_keys[] = {
    {JSON_MEMBER("name", JSON_KEY_TEXT, ManifestScene, name)},
    {JSON_MEMBER("file", JSON_KEY_TEXT, ManifestScene, file)},
    {0},
};

static const JsonKey track_keys[] = {
    {JSON_MEMBER("name", JSON_KEY_TEXT, Track, name)},
    {JSON_MEMBER("file", JSON_KEY_NUMBER, Track, file)},
    {JSON_MEMBER("channel", JSON_KEY_NUMBER, Track, channel)},
    {JSON_MEMBER("start", JSON_KEY_NUMBER, Track, start)},
    {JSON_MEMBER("length", JSON_KEY_NUMBER, Track, length)},
    {0},
};

const JsonKey manifest_keys[] = {
    {JSON_MEMBER("version", JSON_KEY_NUMBER, Manifest, version)},
    {JSON_LIST("scenes", Manifest, scenes, scene_count, scene_keys)},
    {JSON_LIST("tracks", Manifest, tracks, track_count, track_keys)},
    {JSON_MEMBER("startScene", JSON_KEY_NUMBER, Manifest, start_scene)},
    {JSON_MEMBER("game", JSON_KEY_OBJECT, Manifest, game), .keys = game_keys},
    {0},
};

static bool loading_valid(const LoadingSettings *loading, uint32_t screen_width)
{
    return loading->text[sizeof loading->text - 1] == '\0' &&
           (loading->width == 0 ||
            (loading->stretch - 1U < 2 && loading->width * loading->stretch <= (int)screen_width &&
             loading->height <= SCREEN_HEIGHT && loading->bits >= 4));
}

static bool game_valid(const ManifestGame *game)
{
    return game->screen_width >= 256 && game->screen_width <= 640 && game->frame_vblanks >= 1 &&
           game->frame_vblanks <= 3 && game->packet_buffer >= LIMIT_SMALLEST_PACKET_BUFFER &&
           game->lua_heap >= LIMIT_SMALLEST_LUA_HEAP &&
           (uint64_t)game->packet_buffer * 2 + game->lua_heap +
                   loading_picture_room(&game->loading) <
               LIMIT_GAME_MEMORY &&
           loading_valid(&game->loading, game->screen_width) &&
           (game->packet_buffer | game->lua_heap) % 8 == 0 &&
           game->input.action_count <= INPUT_MAX_ACTIONS;
}

bool manifest_read(const char *text, size_t size, Manifest *manifest)
{
    memset(manifest, 0, sizeof *manifest);
    if (!json_read(text, size, manifest_keys, manifest)) {
        return false;
    }
    for (uint32_t i = 0; i < manifest->track_count; i++) {
        if (manifest->tracks[i].file >= TRACK_FILES) {
            return false;
        }
    }
    return manifest->version == MANIFEST_VERSION && manifest->start_scene < manifest->scene_count &&
           game_valid(&manifest->game);
}

int32_t manifest_find_scene(const Manifest *manifest, const char *name)
{
    for (uint32_t i = 0; i < manifest->scene_count; i++) {
        if (name_equal(manifest->scenes[i].name, name)) {
            return (int32_t)i;
        }
    }
    return -1;
}
