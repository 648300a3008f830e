/* Takes exports of the test project, metro, highlands and crypt. With a fifth argument, it times a frame instead. */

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
    REFUSED(cw_world_open(small, CwWorldKind_Terrain, NULL, 0), "no terrain");
    REFUSED(cw_world_open(small, CwWorldKind_TileWorld, "rooms", 1), "rooms");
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

static void terrain_follows_a_run_and_carries_its_road(int32_t hills) {
    const CwWorldBlock *blocks;
    const CwWorldMaterial *materials;
    const CwEvent *events;
    CwState state;
    double height;
    int32_t run = cw_run_start(hills, 1, NULL, 0), world = cw_world_open(hills, CwWorldKind_UnderRun, NULL, 0);
    int32_t counts[CwEventKind_Hidden + 1] = {0}, count = cw_world_materials(world, &materials), far = 0;
    EXPECT(count > 2 && strstr(materials[1].texture, ".png"));
    for (double distance = 0; distance < 3000; distance += 250) {
        EXPECT(cw_run_advance(run, distance, &events) >= 0 && cw_run_state(run, &state) == 0 && state.ground == -1);
        CwVector feet = state.player.position;
        for (int32_t left = cw_world_follow(world, run, feet.x, feet.z, 4096, &blocks); left > 0; left--) {
            const CwWorldBlock *block = &blocks[left - 1];
            counts[block->kind]++, far += block->is_far;
            EXPECT(block->kind != CwEventKind_Shown || block->surfaces[0].material < (uint32_t)count);
        }
        EXPECT(cw_world_follow(world, run, feet.x, feet.z, 4096, &blocks) == 0);
        EXPECT(cw_world_height(world, feet.x, feet.z, &height) == 0 && height < feet.y && height > feet.y - 4);
    }
    EXPECT(far > 0 && counts[CwEventKind_Moved] > 0 && counts[CwEventKind_Hidden] > 0);
    REFUSED(cw_world_follow(world, 0, NAN, 0, 1, &blocks), "not a number");
}

static void a_dungeon_has_one_boss(int32_t crypt) {
    const CwWorldBlock *blocks;
    const char *name;
    int32_t world = cw_world_open(crypt, CwWorldKind_TileGrid, "crypt", 1), props[16] = {0};
    for (int32_t left = cw_world_follow(world, 0, 50, 50, 4096, &blocks); left > 0; left--) {
        for (uint32_t at = 0; at < blocks[left - 1].placed_count; at++) {
            CwPlaced placed = blocks[left - 1].placed[at];
            if (placed.table == CwTable_Prop) props[placed.index]++;
        }
    }
    EXPECT(cw_export_name(crypt, CwTable_Prop, 3, &name) > 0 && strcmp(name, "boss") == 0 && props[3] == 1);
}

int main(int count, char **paths) {
    double frame = the_demo_never_crashes_and_traffic_moves(open_export(paths[2]));
    if (count > 5) return printf("c: %.1f µs a frame\n", frame * 1e6) < 0;
    bad_input_is_an_error_with_a_message(open_export(paths[1]));
    a_level_runs_from_its_head_start_to_its_end(open_export(paths[1]));
    terrain_follows_a_run_and_carries_its_road(open_export(paths[3]));
    a_dungeon_has_one_boss(open_export(paths[4]));
    puts("The C tests passed.");
    return 0;
}
