#include "engine/lua/binding.h"

static const Binding functions[] = {{0}};

const BindingTable binding_ui = {"UI", functions, NULL, BINDING_HELP("")};
