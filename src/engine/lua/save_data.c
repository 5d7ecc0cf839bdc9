#include "engine/lua/binding.h"

static const Binding functions[] = {{0}};

const BindingTable binding_save_data = {"SaveData", functions, NULL, BINDING_HELP("")};
