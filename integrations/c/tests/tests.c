/* Takes exports of the test project, metro, islands and dungeon. With a fifth argument, it times a frame instead. */

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "chunkwright.h"

#define EXPECT(holds) \
    ((holds) ? (void)0 : (fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #holds, cw_error()), exit(1)))
#define REFUSED(result, words) EXPECT((result) == -1 && strstr(cw_error(), words))

static int32_t open_export(const char *path) {
    static uint8_t bytes[1 << 24];
    FILE *file = fopen(path, "rb");
    EXPECT(file);
    int32_t handle = cw_export_open(bytes, (uint32_t)fread(bytes, 1, sizeof bytes, file));
    fclose(file);
    EXPECT(handle > 0);
    return handle;
}

static void bad_input_is_an_error_with_a_message(int32_t small) {
    const CwEvent *events;
    const char *text;
    int32_t run = cw_run_start(small, 1, NULL, 0);
    REFUSED(cw_export_open((const uint8_t *)"(version: 9)", 12), "version");
    REFUSED(cw_export_open(NULL, 5), "null");
    REFUSED(cw_export_count(run, CwTable_Chunk), "names no export");
    REFUSED(cw_export_count(small, 99), "no table 99");
    REFUSED(cw_export_name(small, CwTable_Prop, 2, &text), "has 2");
    REFUSED(cw_export_pool_bound(small, CwTable_Band, 0), "only chunks and props");
    REFUSED(cw_run_start(small, 1, "\xff", 0), "UTF-8");
    REFUSED(cw_run_request(run, "boss"), "no entry \"boss\"");
    REFUSED(cw_run_turn(run, 7), "no fork");
    REFUSED(cw_run_key(run, 4, 1), "no key 4");
    REFUSED(cw_run_take(run, 0, 50), "no prop 50");
    REFUSED(cw_run_play(run, 1, NULL), "null");
    REFUSED(cw_run_advance(run, INFINITY, &events), "limit");
    REFUSED(cw_run_resume(small, "nonsense"), "damaged");
    REFUSED(cw_terrain_open(small), "no terrain");
    REFUSED(cw_tiles_open(small, "rooms", 1), "rooms");
    EXPECT(cw_run_play(run, NAN, &events) > 0 && events[0].kind == CwEventKind_Shown);
    REFUSED(cw_run_advance(run, NAN, &events), "distance");
    EXPECT(cw_free(run) == 0);
    REFUSED(cw_free(run), "not freed");
}

static void a_level_runs_from_its_head_start_to_its_end(int32_t small) {
    const CwEvent *events;
    const char *saved;
    CwState state;
    int32_t run = cw_run_start(small, 1, "short", 0), counts[CwEventKind_Crashed + 1] = {0};
    for (int frame = 0; frame < 900; frame++) {
        if (frame == 60) {
            EXPECT(cw_run_save(run, &saved) > 0);
            run = cw_run_resume(small, saved);
        }
        for (int32_t left = cw_run_play(run, 1.0 / 60, &events); left > 0; left--) counts[events[left - 1].kind]++;
    }
    EXPECT(cw_run_state(run, &state) == 0 && state.posture == CwPosture_Finished && fabs(state.distance - 360) < 1);
    EXPECT(counts[CwEventKind_PickedUp] == 3 && counts[CwEventKind_LevelEnded] == 1);
}

/* Returns the seconds that a frame takes. */
static double the_demo_never_crashes_and_traffic_moves(int32_t metro) {
    const CwEvent *events;
    CwState state;
    int32_t run = cw_run_start(metro, 3, NULL, 0), moved = 0;
    EXPECT(cw_run_demo(run, 20000) == 0);
    clock_t started = clock();
    for (int frame = 0; frame < 26000; frame++) {
        int32_t count = cw_run_play(run, 1.0 / 60, &events);
        moved += count == 1 && events[0].kind == CwEventKind_Moved;
        EXPECT(count >= 0 && cw_run_state(run, &state) == 0 && state.posture != CwPosture_Crashed);
    }
    EXPECT(moved > 0 && state.origin.z > 1000);
    return (double)(clock() - started) / CLOCKS_PER_SEC / 26000;
}

static void terrain_has_the_heights_of_its_mesh(int32_t islands) {
    CwTerrainChunk chunk;
    double height;
    int32_t terrain = cw_terrain_open(islands);
    EXPECT(cw_terrain_chunk(terrain, 2, -1, &chunk) == 0 && chunk.ground.index_count > 0);
    const float *corner = chunk.ground.positions + 3 * chunk.ground.indices[0];
    double x = chunk.origin.x + corner[0], y = chunk.origin.y + corner[1], z = chunk.origin.z + corner[2];
    EXPECT(cw_terrain_height(terrain, x, z, &height) == 0 && fabs(height - y) < 1e-3);
}

static void tiles_fill_a_grid_and_a_world(int32_t dungeon) {
    const CwPlaced *placed;
    const char *name;
    char set[100];
    EXPECT(cw_export_name(dungeon, CwTable_TileSet, 0, &name) > 0);
    snprintf(set, sizeof set, "%s", name);
    EXPECT(cw_tiles_grid(dungeon, set, 1, &placed) > 100);
    EXPECT(cw_tiles_block(cw_tiles_open(dungeon, set, 1), -1, 0, &placed) > 0 && placed[0].pose.position.x < 0);
}

int main(int count, char **paths) {
    double frame = the_demo_never_crashes_and_traffic_moves(open_export(paths[2]));
    if (count > 5) return printf("c: %.1f µs a frame\n", frame * 1e6) < 0;
    bad_input_is_an_error_with_a_message(open_export(paths[1]));
    a_level_runs_from_its_head_start_to_its_end(open_export(paths[1]));
    terrain_has_the_heights_of_its_mesh(open_export(paths[3]));
    tiles_fill_a_grid_and_a_world(open_export(paths[4]));
    puts("The C tests passed.");
    return 0;
}
