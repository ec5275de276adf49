/* Gives faces their corners. Where one face's corner lies on another's edge, the two edges would
 * round to different pixels and leave sparkling cracks; so that edge gets the corner too. */
#include "tools/compile/job.h"

struct stop {
    double along;
    int point;
};

struct sewing {
    struct job *job;
    LIST(int) points;
    struct bounds_tree index; /* of those */
    LIST(struct stop) stops;
};

static struct vector point_at(const struct job *job, int number)
{
    return vector_of_floats(job->out.points.items[number].at);
}

static int compare_stops(const void *first, const void *second)
{
    const struct stop *a = first, *b = second;
    return a->along != b->along ? (a->along > b->along) - (a->along < b->along)
                                : a->point - b->point;
}

static int compare_numbers(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void index_points(struct sewing *sewing, struct polygon_range faces)
{
    struct job *job = sewing->job;
    for (int face = faces.first; face < faces.first + faces.count; face++) {
        struct winding winding = job->outlines.items[face].winding;
        for (int i = 0; i < winding.count; i++)
            APPEND(&sewing->points, job_point(job, winding.points[i]));
    }
    int *points = sewing->points.items, count = 0;
    qsort(points, sewing->points.count, sizeof *points, compare_numbers);
    for (int i = 0; i < sewing->points.count; i++) {
        if (!count || points[i] != points[count - 1])
            points[count++] = points[i];
    }
    struct bounds *boxes = TAKE(&job->scratch, struct bounds, count);
    for (int i = 0; i < count; i++)
        boxes[i] = bounds_round(point_at(job, points[i]), ON_DRAWN);
    sewing->index = bounds_tree_build(&job->scratch, boxes, count);
}

/* Adds at most `room` corners between two points, and returns how many. */
static int add_stops(struct sewing *sewing, int first, int last, int room)
{
    struct job *job = sewing->job;
    struct vector from = point_at(job, first), to = point_at(job, last);
    struct vector way = vector_unit(vector_subtract(to, from));
    double length = vector_length(vector_subtract(to, from));
    struct bounds reach = bounds_with(bounds_round(from, 0), to);
    sewing->stops.count = 0;
    for (int cursor = 0, i; (i = bounds_tree_next(&sewing->index, &reach, &cursor)) >= 0;) {
        struct vector offset = vector_subtract(point_at(job, sewing->points.items[i]), from);
        double along = vector_dot(offset, way);
        if (along > ON_DRAWN && along < length - ON_DRAWN &&
            vector_length(vector_step(offset, way, -along)) < ON_DRAWN)
            APPEND(&sewing->stops, (struct stop){along, sewing->points.items[i]});
    }
    if (sewing->stops.count > 1)
        qsort(sewing->stops.items, sewing->stops.count, sizeof(struct stop), compare_stops);
    int added = 0;
    for (; added < sewing->stops.count && added < room; added++)
        APPEND(&job->out.corners, sewing->stops.items[added].point);
    return added;
}

void seams_close(struct job *job, struct polygon_range faces)
{
    if (!faces.count)
        return;
    void *mark = memory_mark(&job->scratch);
    struct sewing sewing = {.job = job};
    index_points(&sewing, faces);
    for (int face = faces.first; face < faces.first + faces.count; face++) {
        struct winding winding = job->outlines.items[face].winding;
        int first = job->out.corners.count, room = POLYGON_CORNERS_MOST - winding.count;
        for (int i = 0, point = job_point(job, winding.points[0]); i < winding.count; i++) {
            int next = job_point(job, winding_point(winding, i + 1));
            APPEND(&job->out.corners, point);
            room -= add_stops(&sewing, point, next, room);
            point = next;
        }
        job->out.faces.items[face].corners =
            (struct polygon_range){first, job->out.corners.count - first};
    }
    LIST_RELEASE(&sewing.points);
    LIST_RELEASE(&sewing.stops);
    memory_release(&job->scratch, mark);
}
