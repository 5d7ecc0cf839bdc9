/* Tells the importer which pictures are drawn flat, and so how large each is wanted. */
#pragma once

#include "pipeline/content.h"

/* Once the project's scenes and prefabs are read, and before its assets are imported. */
void flat_pictures_mark(const Project *project);
