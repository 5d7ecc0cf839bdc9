#include "engine/lua/binding.h"

static const Binding functions[] = {{0}};

const BindingTable binding_effects = {"Effects", functions, NULL, BINDING_HELP("")};
