/* A damaged record of the UI is refused before anything is drawn from it. */
#include <string.h>

#include "engine/ui/check.h"
#include "format/ui.h"
#include "format/vram.h"
#include "support/test.h"

/* Checks a world of one object, whose one component is `record`. */
static bool accepts(Component kind, const void *record, uint16_t size)
{
    struct {
        SceneFile file;
        SceneComponent header;
        uint32_t record[32];
    } scene = {.header = {(uint16_t)kind, size, size}};
    memcpy(scene.record, record, size);
    struct {
        FileHeader header;
        UiSection ui;
        FileTable sections[SECTION_COUNT];
    } meshes = {.header.size = sizeof meshes, .ui.pixels_per_metre = 16};
    meshes.sections[SECTION_UI] =
        (FileTable){.offset = sizeof(FileHeader), .count = sizeof meshes.ui};
    meshes.sections[SECTION_TEXTURES].count = sizeof(Texture);
    World world = {
        .scene = &scene.file,
        .meshes = (const MeshFile *)&meshes,
        .objects = &(Object){0},
        .members =
            &(Member){.kind = (uint16_t)kind, .next = SCENE_NONE, .record = sizeof scene.file / 4},
    };
    memset(world.first, 0xFF, sizeof world.first);
    world.first[kind] = 0;
    return ui_check(&world);
}

TEST(a_colour_cannot_become_part_of_a_command)
{
    UiBar bar = {.widget.look.color = 0xFFFFFF, .track_color = 0xFFFFFF};
    assert_true(accepts(COMPONENT_BAR, &bar, sizeof bar));
    uint32_t *const colors[] = {&bar.widget.look.color, &bar.track_color, &bar.border_color};
    for (size_t i = 0; i < G_N_ELEMENTS(colors); i++) {
        *colors[i] ^= 1 << 24;
        assert_false(accepts(COMPONENT_BAR, &bar, sizeof bar));
        *colors[i] ^= 1 << 24;
    }
}

TEST(the_name_of_a_clip_must_end)
{
    struct {
        UiImage image;
        UiClip clip;
    } record = {.image.sheet = {.size = {8, 8}, .frame_size = {8, 8}, .clip_count = 1}};
    assert_true(accepts(COMPONENT_IMAGE, &record, sizeof record));
    memset(record.clip.name, 'a', sizeof record.clip.name);
    assert_false(accepts(COMPONENT_IMAGE, &record, sizeof record));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_colour_cannot_become_part_of_a_command),
        cmocka_unit_test(the_name_of_a_clip_must_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
