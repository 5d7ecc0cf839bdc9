/* The asset database: every file under Assets/, and the GUID and import settings in its .meta.
 *
 * A GUID stays with its file through renames and moves, so references by GUID never break. */
#pragma once

#include <glib.h>
#include <jansson.h>

#include "project/import_settings.h"
#include "project/report.h"

typedef enum AssetKind {
    ASSET_MODEL,
    ASSET_PICTURE,
    ASSET_SOUND,
    ASSET_SCRIPT,
    ASSET_FONT,
    ASSET_MATERIAL,
    ASSET_PREFAB,
    ASSET_SCENE,
    ASSET_KIND_COUNT,
} AssetKind;

typedef struct AssetType {
    const char *name;
    const char *const *extensions; /* without the dot, ending in NULL */
    const struct Field *settings;
    guint most_megabytes; /* of a file */
} AssetType;

extern const AssetType asset_types[ASSET_KIND_COUNT];

typedef union ImportSettings {
    ModelSettings model;
    PictureSettings picture;
    SoundSettings sound;
    FontSettings font;
} ImportSettings;

enum { GUID_LENGTH = 32 };

typedef struct Asset {
    guint index; /* in Assets.list */
    char *path;  /* such as "Assets/Fox.glb" */
    char *stem;  /* such as "Fox" */
    /* The path as scripts spell it. Some systems save a name's accents apart from their letters. */
    char *script_path;
    char guid[GUID_LENGTH + 1];
    gboolean broken; /* its .meta has an error, so its GUID and settings may be missing */
    AssetKind kind;
    ImportSettings settings;
} Asset;

typedef struct Assets {
    char *folder;       /* the project's */
    GPtrArray *folders; /* the paths of Assets and all under it, each before those that it holds */
    GPtrArray *files;   /* the paths of all files but .meta, sorted */
    GPtrArray *list;    /* an Asset for each that is of a known kind */
    /* An Asset for each Builtin. Their indices follow those of `list`. */
    GPtrArray *builtins;
    GHashTable *by_guid, *by_path;
    json_t *owners; /* for meta_last_path */
    /* May be NULL. From a path to the GBytes that stand in for that scene, prefab or material. */
    GHashTable *drafts;
} Assets;

/* Finds the project's assets, and gives each a .meta with a GUID of its own. Reports what is wrong,
 * and carries on. */
Assets *assets_scan(const char *folder, Report *report);
void assets_free(Assets *assets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assets, assets_free)

/* The asset that a GUID or a typed path refers to, or NULL. */
const Asset *assets_find(const Assets *assets, const char *reference);

/* The same, with an error that says what may be meant. `kinds` has a bit for each that will do. */
const Asset *assets_resolve(const Assets *assets, const char *reference, unsigned kinds,
                            GError **error);

/* Such as "script or sound". */
char *assets_describe_kinds(unsigned kinds);

/* By the path's extension, in any letter case; -1 if it is of no known kind. */
int assets_kind_of(const char *path);
