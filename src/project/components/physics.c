#include "project/components/physics.h"

const Field collider_fields[] = {{0}};

const Field character_fields[] = {{0}};

const Field follow_camera_fields[] = {{0}};
