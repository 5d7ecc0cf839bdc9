/* Measures a scene's first frame with the engine's own renderer. What later frames draw depends on
 * the scripts, so the runtime reports those that overflow. */
#include "device/desktop/gte.h"
#include "engine/render/render.h"
#include "engine/ui/ui.h"
#include "engine/visuals/visuals.h"
#include "format/limits.h"
#include "pipeline/scene_build.h"

/* Far more than any budget, and within the reach of a packet's link. */
enum { MEASURING_WORDS = 2 * 1024 * 1024 };

static void share_out(SceneBuild *build, Gte *gte, const View *view, World *world)
{
    const SceneFog *fog = render_fog(world);
    MATRIX_SET(gte, GTE_ROTATION, view->matrix.words);
    WORLD_EACH (world, COMPONENT_RENDERER, OBJECT_HIDDEN, member) {
        const Drawn *drawn = drawn_state(world, member);
        const guint level = render_level(member_record(world, member), &drawn->bound, view->origin);
        int32_t seen[3];
        int32_t fine[3];
        if (level != SCENE_NONE && !(drawn->style & DRAWN_HIDDEN) &&
            view_find(gte, view, &drawn->bound, fog != NULL ? MIN(fog->end, view->far) : view->far,
                      seen, fine)) {
            const GraphicsMesh *mesh =
                &g_array_index(build->graphics_files->meshes, GraphicsMesh, level);
            budget_share(&build->budgets->budgets[BUDGET_PACKETS], mesh->path, mesh->packet_bytes);
        }
    }
}

static void measure_ui(SceneBuild *build, World *world, DrawList *list)
{
    const Display display = {.width = (uint32_t)build->project->settings->screen_width};
    const uint32_t *before = list->next;
    Ui ui;
    if (ui_open(&ui, world, display.width)) {
        ui_draw_world(&ui, world, &display, list);
    }
    if (list->next > before) {
        budget_share(&build->budgets->budgets[BUDGET_PACKETS], "sprites and UI",
                     (guint64)(list->next - before) * sizeof *before);
    }
}

void scene_build_measure_packets(SceneBuild *build)
{
    const ProjectSettings *settings = build->project->settings;
    if (build->graphics_files == NULL ||
        g_bytes_get_size(build->files[FILE_OBJECTS]) > LIMIT_SCENE_BUFFER ||
        world_size(g_bytes_get_data(build->files[FILE_OBJECTS], NULL)) > LIMIT_GAME_MEMORY) {
        return;
    }
    /* Drawing poses the animated meshes in place. */
    g_autofree MeshFile *meshes = g_memdup2(g_bytes_get_data(build->files[FILE_MESHES], NULL),
                                            g_bytes_get_size(build->files[FILE_MESHES]));
    World world = {
        .scene = g_bytes_get_data(build->files[FILE_OBJECTS], NULL),
        .meshes = meshes,
        .materials = g_bytes_get_data(build->files[FILE_MATERIALS], NULL),
    };
    g_autofree void *tables = g_malloc(world_size(world.scene) + 1);
    world_start(&world, tables);

    View view;
    view_init(&view, world_camera_placement(&world), world_camera_lens(&world),
              (uint32_t)settings->screen_width);
    g_autofree uint32_t *memory = g_new0(uint32_t, MEASURING_WORDS);
    DrawList list = {memory,
                     view.buckets,
                     memory + view.buckets + DISPLAY_FIXED_WORDS,
                     memory + MEASURING_WORDS,
                     0,
                     0};
    Gte *gte = gte_new();
    visuals_draw_world(gte, &view, &world, &list);
    share_out(build, gte, &view, &world);
    gte_free(gte);
    measure_ui(build, &world, &list);

    Budget *budget = &build->budgets->budgets[BUDGET_PACKETS];
    budget->used = (guint64)(list.next - memory) * sizeof *memory;
    budget->limit = (guint64)settings->budgets.packets;
    build->budgets->triangles_in_view = list.triangles_drawn + list.triangles_dropped;
    budgets_check(build->budgets, BUDGET_PACKETS,
                  "show less from where the camera starts, simplify models, or raise "
                  "budgets.packets in project.json",
                  build->report);
}
