#include "project/components/ui.h"

const Field sprite_fields[] = {{0}};

const Field image_fields[] = {{0}};

const Field panel_fields[] = {{0}};

const Field bar_fields[] = {{0}};

const Field text_fields[] = {{0}};

const Field menu_fields[] = {{0}};
