/* Asks before deleting, and says who uses what is to go. */
#include "authoring/organize/removal.h"
#include "authoring/organize/users.h"
#include "editor/assets/page.h"
#include "editor/browser/browser.h"
#include "editor/question.h"
#include "editor/work.h"

typedef struct Deletion {
    Browser *browser;
    GStrv paths;
    gboolean to_trash;
    Removal *removal;
    GError *error;
} Deletion;

char *browser_list_users(const GArray *users, gboolean only_by_name)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (guint i = 0; i < users->len; i++) {
        const AssetUser *user = &g_array_index(users, AssetUser, i);
        if (user->by_name || !only_by_name) {
            g_ptr_array_add(paths, user->path);
        }
    }
    return question_list((const char *const *)paths->pdata, paths->len);
}

static void run_deletion(void *data)
{
    Deletion *deletion = data;
    removal_run(deletion->removal, &deletion->error);
}

static void start(Browser *browser, gboolean to_trash);

static void on_final_answer(void *browser, int answer)
{
    if (answer == 1) {
        start(browser, FALSE);
    }
}

/* Some disks have no trash. */
static void explain(const Deletion *deletion)
{
    Browser *browser = deletion->browser;
    g_autofree char *detail = g_strconcat(
        deletion->error->message,
        "\n\nWithout the trash, Undo can bring it back only until the project is closed.", NULL);
    if (deletion->to_trash) {
        browser_remember(browser, (const char *const *)deletion->paths, NULL);
        question_ask(browser->panel, "It cannot be moved to the trash", detail,
                     (const char *const[]){"", "!_Delete for Good", "_Keep It", NULL},
                     on_final_answer, browser);
    } else {
        edit_refuse(browser->edit, "Not deleted: %s", deletion->error->message);
    }
}

static void end_deletion(void *data, gboolean wanted)
{
    g_autofree Deletion *deletion = data;
    if (wanted) {
        browser_count_job(deletion->browser, -1);
        edit_select_asset(deletion->browser->edit, NULL);
        removal_record(deletion->browser->edit, deletion->removal);
    } else {
        removal_free(deletion->removal);
    }
    if (wanted && deletion->error != NULL) {
        explain(deletion);
    }
    g_clear_error(&deletion->error);
    g_strfreev(deletion->paths);
}

static void start(Browser *browser, gboolean to_trash)
{
    Deletion *deletion = g_new(Deletion, 1);
    *deletion = (Deletion){
        browser, g_strdupv(browser->subject), to_trash,
        removal_new(browser->edit->folder, (const char *const *)browser->subject, to_trash), NULL};
    browser_count_job(browser, 1);
    work_start(browser->panel, run_deletion, end_deletion, deletion);
}

static void on_answer(void *browser, int answer)
{
    if (answer == 1) {
        start(browser, TRUE);
    }
}

/* `users` is NULL if they are not known yet. */
static void ask(void *user, const char *const *paths, const GArray *users)
{
    Browser *browser = user;
    guint count = g_strv_length((char **)paths);
    g_autofree char *question = count == 1
                                    ? g_strdup_printf("Move “%s” to the trash?", paths_name(*paths))
                                    : g_strdup_printf("Move %u items to the trash?", count);
    g_autofree char *list = users != NULL ? browser_list_users(users, FALSE) : NULL;
    g_autofree char *detail =
        list == NULL ? g_strdup("The project is still being imported, so who uses it is not known.")
        : *list == '\0' ? g_strdup("Nothing else in the project uses it.")
                        : g_strconcat("These use it, and will miss it:\n\n", list, NULL);
    browser_remember(browser, paths, NULL);
    question_ask(browser->panel, question, detail,
                 (const char *const[]){"_Cancel", "!_Move to Trash", NULL}, on_answer, browser);
}

void browser_delete(Browser *browser, const char *const *paths)
{
    if (!asset_find_users(browser->editor, browser->panel, paths, ask, browser)) {
        ask(browser, paths, NULL);
    }
}
