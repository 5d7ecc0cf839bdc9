/* The window of Project Settings. */
#include "editor/shell/shell.h"

void settings_window_show(Editor *editor)
{
    edit_select_asset(editor->edit, SETTINGS_PATH);
}
