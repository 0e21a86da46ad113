/* One target region. It fails if that ran on the host. */
#include <omp.h>
#include <stdio.h>
#include <string.h>

/* LLVM's host plugin writes the device image to /tmp, and never removes it. */
static void remove_device_image(void)
{
    char line[512];
    FILE *maps = fopen("/proc/self/maps", "r");
    if (maps == NULL) {
        return;
    }
    while (fgets(line, sizeof line, maps) != NULL) {
        line[strcspn(line, "\n")] = '\0';
        const char *image = strstr(line, " /tmp/tmpfile_");
        if (image != NULL) {
            remove(image + 1);
        }
    }
    fclose(maps);
}

int main(void)
{
    int on_host = 1;
#pragma omp target map(tofrom : on_host)
    on_host = omp_is_initial_device();
    remove_device_image();
    return on_host;
}
