add_library(trigon_vm INTERFACE)
