#include "tools/compile/survey.h"

#include "tools/compile/job.h"

struct survey {
    struct job job;
};

struct survey *survey_create(const struct brush_map *map, struct error *error)
{
    struct survey *survey = malloc(sizeof *survey);
    memory_require(survey);
    job_start(&survey->job, map->path ? map->path : "map",
              (struct compile_options){.strictness = COMPILE_PEDANTIC}, error);
    if (brushes_gather(&survey->job, map) && job_draft(&survey->job))
        return survey;
    survey_destroy(survey);
    return NULL;
}

void survey_destroy(struct survey *survey)
{
    if (survey)
        job_release(&survey->job);
    free(survey);
}

bool survey_is_solid(const struct survey *survey, struct vector point)
{
    return shape_holds(&survey->job.shapes.items[0], point, STUFF_DETAIL, 0);
}

bool survey_is_inside(const struct survey *survey, struct vector point)
{
    const struct tree *draft = &survey->job.draft;
    int cell = tree_cell_at(draft, point);
    return cell != POLYGON_NONE && draft->cells.items[cell].inside &&
           !survey_is_solid(survey, point);
}

const struct survey_leak *survey_leak(const struct survey *survey)
{
    return survey->job.rooms.leaks ? &survey->job.rooms.leak : NULL;
}
