/* The console's three markets. They differ in licence text, save-file prefix and video standard. */
#pragma once

typedef enum Region { REGION_NTSC_U, REGION_NTSC_J, REGION_PAL } Region;
