/* Which routine serves at each level. SSE2 has no byte shuffle, and so nothing to add. */
#include "render/polygon/drawers.h"

polygon_drawer polygon_plain_i386, polygon_plain_ssse3, polygon_plain_avx2, polygon_plain_avx512;
polygon_drawer polygon_masked_i386, polygon_masked_ssse3, polygon_masked_avx2,
    polygon_masked_avx512;
polygon_drawer polygon_tiled_i386, polygon_tiled_ssse3, polygon_tiled_avx2, polygon_tiled_avx512;

static const struct polygon_drawers sets[CPU_LEVELS] = {
    [CPU_PORTABLE] = {polygon_plain_c, polygon_masked_c, polygon_tiled_c},
    [CPU_I386] = {polygon_plain_i386, polygon_masked_i386, polygon_tiled_i386},
    [CPU_SSE2] = {polygon_plain_i386, polygon_masked_i386, polygon_tiled_i386},
    [CPU_SSSE3] = {polygon_plain_ssse3, polygon_masked_ssse3, polygon_tiled_ssse3},
    [CPU_AVX2] = {polygon_plain_avx2, polygon_masked_avx2, polygon_tiled_avx2},
    [CPU_AVX512] = {polygon_plain_avx512, polygon_masked_avx512, polygon_tiled_avx512},
};

const struct polygon_drawers *polygon_drawers_for(enum cpu_level level)
{
    return &sets[level];
}
