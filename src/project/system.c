#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): the C library's own switch
#include "project/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

char *system_program(const char *name)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = self != NULL ? g_path_get_dirname(self) : g_strdup("");
    return g_build_filename(folder, name, NULL);
}

void system_become(char *const *words)
{
    execvp(words[0], words);
}

int system_lock(const char *folder)
{
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        (void)flock(descriptor, LOCK_EX);
    }
    return descriptor;
}

int system_try_lock(const char *folder)
{
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(descriptor);
        errno = EWOULDBLOCK;
        return -1;
    }
    return descriptor;
}

gboolean system_is_own_folder(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid();
}

void system_outlive_pipes(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
}

static void limit(int resource, rlim_t most)
{
    struct rlimit limits = {0};
    getrlimit(resource, &limits);
    limits.rlim_cur = MIN(most, limits.rlim_max);
    setrlimit(resource, &limits);
}

void system_confine(guint64 bytes, guint seconds)
{
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_CPU, (rlim_t)(clock() / CLOCKS_PER_SEC) + seconds);
#ifdef __SANITIZE_ADDRESS__
    (void)bytes; /* the sanitizer's own map is terabytes */
#else
    limit(RLIMIT_DATA, bytes);
#endif
}
