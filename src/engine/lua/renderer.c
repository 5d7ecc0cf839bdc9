#include "engine/lua/binding.h"

static const Binding functions[] = {{0}};

const BindingTable binding_renderer = {"Renderer", functions, NULL, BINDING_HELP("")};
