#include "project/components/animation.h"

const Field animator_fields[] = {{0}};
