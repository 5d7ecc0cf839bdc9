/* Writes rigs and skins into a scene's section of animation. */
#pragma once

#include "pipeline/animation/motion.h"
#include "pipeline/graphics/compile.h"

/* With ", " between. */
char *skeleton_list_clips(const ModelSkeleton *skeleton);
char *skeleton_list_bones(const ModelSkeleton *skeleton);

/* Returns the Rig's offset, or 0 with an error that opens with `path`. */
guint32 motion_write_rig(GByteArray *section, const Motion *motion, const char *path,
                         GError **error);

/* Writes the runs for a mesh that was compiled with skins, and sets `runs` to them. Returns
 * the mesh again, in the motion's units and with bounds that hold for all its clips; or NULL with
 * such an error. */
GBytes *motion_write_skin(GByteArray *section, const Motion *motion, const CompiledMesh *compiled,
                          FileTable *runs, const char *path, GError **error);
