// NOLINTNEXTLINE(bugprone-reserved-identifier): the C library's own switch
#define _GNU_SOURCE
#include "player/emulator/module_data.h"

#ifdef __ELF__
#include <link.h>
#include <stdbool.h>

typedef struct Search {
    uintptr_t code;
    ModuleData found;
} Search;

static int look_at_module(struct dl_phdr_info *module, size_t size, void *user)
{
    (void)size;
    Search *search = user;
    ModuleData data = {0};
    bool has_the_code = false;
    for (unsigned i = 0; i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        uintptr_t start = module->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD) {
            has_the_code |= search->code - start < segment->p_memsz;
            if ((segment->p_flags & PF_W) != 0 && segment->p_memsz > data.size) {
                data = (ModuleData){(uint8_t *)start, segment->p_memsz};
            }
        }
    }
    if (has_the_code) {
        search->found = data;
    }
    return has_the_code;
}

ModuleData module_data_find(void (*function)(void))
{
    Search search = {.code = (uintptr_t)function};
    dl_iterate_phdr(look_at_module, &search);
    return search.found;
}
#else
ModuleData module_data_find(void (*function)(void))
{
    (void)function;
    return (ModuleData){0};
}
#endif
