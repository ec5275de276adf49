/* Whole frames of a polygon world: every pixel is written, and each instruction set gives the same
 * bytes. A compiled world may be named in place of the linked-in one. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/support/polygon_views.h"

static const struct {
    int width, height, views;
} sizes[] = {
    {320, 200, 300}, {333, 187, 100}, {1920, 1080, 12}, {4096, 40, 20}, {50, 171, 50}, {1, 1, 20},
};

static int count_faults(struct views *views, int size)
{
    struct canvas canvases[CPU_LEVELS];
    struct polygon_renderer *renderers[CPU_LEVELS];
    enum cpu_level highest = cpu_highest();
    for (enum cpu_level cpu = CPU_PORTABLE; cpu <= highest; cpu++)
        renderers[cpu] =
            views_renderer(views, &canvases[cpu], sizes[size].width, sizes[size].height, cpu);

    int faults = 0;
    for (int view = 0; view < sizes[size].views; view++) {
        struct polygon_scene scene = views_next(views);
        for (enum cpu_level cpu = CPU_PORTABLE; cpu <= highest; cpu++) {
            const struct canvas *canvas = &canvases[cpu];
            views_draw(views, renderers[cpu], canvas, &scene);
            if (memcmp(canvas->pixels, canvases[CPU_PORTABLE].pixels,
                       (size_t)canvas->pitch * canvas->height) != 0) {
                fprintf(stderr, "%dx%d, view %d: %s is unlike the C twins\n", canvas->width,
                        canvas->height, view, cpu_name(cpu));
                faults++;
            }
        }
    }
    for (enum cpu_level cpu = CPU_PORTABLE; cpu <= highest; cpu++) {
        polygon_renderer_destroy(renderers[cpu]);
        canvas_destroy(&canvases[cpu]);
    }
    return faults;
}

int main(int argc, char **argv)
{
    struct views views = views_open(argc > 1 ? argv[1] : VIEWS_SANCTUM, 1);
    views_punch_holes(&views);
    int faults = 0;
    for (int size = 0; size < COUNT_OF(sizes); size++)
        faults += count_faults(&views, size);
    polygon_world_destroy(views.world);
    return faults ? EXIT_FAILURE : EXIT_SUCCESS;
}
