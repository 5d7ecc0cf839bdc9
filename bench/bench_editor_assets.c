/* Whether the window stays alive in a project of 2,000 assets: the longest turn of the main loop
 * while each thing is done, by the main thread's own processor time. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for that clock */

#include <stdio.h>
#include <time.h>

#include "authoring/organize/move.h"
#include "common/screen.h"
#include "editor/browser/browser.h"
#include "editor/shell/application.h"
#include "editor/shell/shell.h"
#include "editor/work.h"
#include "support/bench.h"

enum { MODELS = 500, SCRIPTS = 200, MATERIALS = 650, PREFABS = 650, QUIET_TIME = 500 * 1000 };

static const char *project;
static Editor *editor;

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void write_many(int count, const char *extension, const char *text)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("Assets/All/%d.%s", i, extension);
        test_write_json(project, name, "%s", text);
    }
}

static void measure(const char *what, void (*act)(Browser *browser))
{
    double start = milliseconds();
    act(g_object_get_data(G_OBJECT(editor), "browser"));
    double longest = milliseconds() - start;
    for (gint64 busy = g_get_monotonic_time(); g_get_monotonic_time() - busy < QUIET_TIME;) {
        start = milliseconds();
        gboolean turned = g_main_context_iteration(NULL, FALSE);
        double took = milliseconds() - start;
        longest = MAX(longest, took);
        if (compiler_is_busy(editor->compiler) || work_is_running()) {
            busy = g_get_monotonic_time();
        }
        if (!turned) {
            g_usleep(1000);
        }
    }
    printf("  %-28s %4.0f ms\n", what, longest);
}

static void wait_for_import(G_GNUC_UNUSED Browser *browser)
{
}

static void open_folder(Browser *browser)
{
    browser_go_to(browser, "Assets/All");
}

static void select_far_off(Browser *browser)
{
    edit_select_asset(browser->edit, "Assets/All/400.obj");
}

static void search(Browser *browser)
{
    gtk_editable_set_text(browser->search, "1");
}

static void change_outside(G_GNUC_UNUSED Browser *browser)
{
    test_write_json(project, "Assets/All/new.lua", "%s", "return 1");
}

static void rename_one(Browser *browser)
{
    g_free(move_rename(browser->edit, "Assets/All/1.obj", "renamed.obj"));
}

int main(void)
{
    project = test_folder();
    test_project_settings(project, "");
    test_write_json(project, "Assets/Main.scene", "{'objects': []}");
    write_many(MODELS, "obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    write_many(SCRIPTS, "lua", "function Update(id, dt) Transform.SetPosition(id, 0, dt, 0) end");
    write_many(MATERIALS, "mat", "{'tint': [1, 0.5, 0]}");
    write_many(PREFABS, "prefab", "{'components': {'MeshRenderer': {'mesh': 'All/0.obj'}}}");
    test_screen();
    test_require(application_start(NULL), "open the display");
    editor = TRIGON_EDITOR(application_open(project, NULL));
    printf("The editor's longest pause, with 2,000 assets in one folder\n");
    measure("opening and importing", wait_for_import);
    measure("showing the folder", open_folder);
    measure("selecting an asset far off", select_far_off);
    measure("a file added from outside", change_outside);
    measure("renaming an asset", rename_one);
    measure("searching", search);
    return 0;
}
