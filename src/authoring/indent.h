/* How far in a line of Lua or JSON belongs. The text need not compile. */
#pragma once

#include <glib.h>

/* Whether code opens with `end`, `else`, a closing bracket or the like, after any blanks. */
gboolean indent_closes(const char *code);

/* The blanks for the line that starts `start` bytes into the text. It lines up with the line before
 * it in its block; the first of a block is `step` further in than the line that opened it. */
char *indent_of_line(const char *text, gsize start, const char *step);
