/* Chunkwright's generator for C. `integrations/c/header` makes this file. The rules are in docs/c.md. */

#ifndef CHUNKWRIGHT_H
#define CHUNKWRIGHT_H

#include <stdbool.h>
#include <stdint.h>

enum CwPropertyKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // `integer` is 0 or 1.
  CwPropertyKind_Bool,
  CwPropertyKind_Integer,
  CwPropertyKind_Number,
  CwPropertyKind_Text,
  // `integer` is 0xRRGGBBAA in sRGB.
  CwPropertyKind_Color,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CwPropertyKind CwPropertyKind;
#else
typedef uint32_t CwPropertyKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum CwShape
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is not solid.
  CwShape_None,
  // A box of `size` around `pose`.
  CwShape_Box,
  // The convex hull of `points`.
  CwShape_Convex,
  // Three `points` for each triangle, anticlockwise seen from outside.
  CwShape_Triangles,
  // The triangles of the file `model`, scaled by `size`, at `pose`.
  CwShape_Model,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CwShape CwShape;
#else
typedef uint32_t CwShape;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum CwEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Show the object for `table`, `index` and `slot` at `pose` and `scale`. A chunk comes before its props.
  CwEventKind_Shown,
  // Put that object at `pose`.
  CwEventKind_Moved,
  // Hide that object, and keep it for the next time.
  CwEventKind_Hidden,
  // Subtract `pose.position` from all that the game placed itself. `Moved` follows for chunks and props.
  CwEventKind_OriginShifted,
  // Exit `number` of that chunk has been taken.
  CwEventKind_ForkTaken,
  // The player has come onto that chunk, or into that band or theme.
  CwEventKind_Entered,
  // The player has reached the end of that level.
  CwEventKind_LevelEnded,
  // The player has touched that collectible. `Hidden` follows.
  CwEventKind_PickedUp,
  // The player has hit that prop, or fallen into a gap of that chunk.
  CwEventKind_Crashed,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CwEventKind CwEventKind;
#else
typedef uint32_t CwEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One of an export's lists. An item is its index there.
enum CwTable
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  CwTable_Chunk,
  CwTable_Prop,
  CwTable_Entry,
  CwTable_Theme,
  CwTable_Level,
  CwTable_Playlist,
  CwTable_Band,
  CwTable_TileSet,
  // The different sets of properties on spawn points. They have no names.
  CwTable_Point,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CwTable CwTable;
#else
typedef uint32_t CwTable;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum CwPosture
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  CwPosture_Running,
  CwPosture_Jumping,
  CwPosture_Sliding,
  CwPosture_Crashed,
  // At the end of the last level.
  CwPosture_Finished,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CwPosture CwPosture;
#else
typedef uint32_t CwPosture;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

enum CwKey
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  CwKey_Left,
  CwKey_Right,
  CwKey_Jump,
  CwKey_Slide,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CwKey CwKey;
#else
typedef uint32_t CwKey;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a prop is to the runner.
enum CwPropKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  CwPropKind_Obstacle,
  CwPropKind_Collectible,
  CwPropKind_Enemy,
  CwPropKind_Scenery,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CwPropKind CwPropKind;
#else
typedef uint32_t CwPropKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a run starts. Add these up.
enum CwStart
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Props that drive, swing or blink are shown at their spawn points.
  CwStart_StillProps = 1,
  // A level starts at distance 0, not at its head start.
  CwStart_NoHeadStart = 2,
  // Levels after which the track would end begin again.
  CwStart_Loop = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CwStart CwStart;
#else
typedef uint32_t CwStart;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a world is made of.
enum CwWorldKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The terrain if the designer put it under the run, and else nothing.
  CwWorldKind_UnderRun,
  CwWorldKind_Terrain,
  // A tile set's finite grid, on the terrain if it has a site there.
  CwWorldKind_TileGrid,
  // A tile set's endless world.
  CwWorldKind_TileWorld,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CwWorldKind CwWorldKind;
#else
typedef uint32_t CwWorldKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One of the designer's own values.
typedef struct CwProperty {
  int64_t integer;
  double number;
  const char *name;
  const char *text;
  CwPropertyKind kind;
} CwProperty;

// In metres. Y is up, a run starts along +Z, and +X is to its left.
typedef struct CwVector {
  double x;
  double y;
  double z;
} CwVector;

typedef struct CwPose {
  struct CwVector position;
  // A quaternion: x, y, z and w.
  double rotation[4];
} CwPose;

// A part of a chunk or a prop, in that one's space, with its collision shape.
typedef struct CwPartShape {
  struct CwPose pose;
  struct CwVector size;
  const char *name;
  const char *model;
  const struct CwVector *points;
  uint32_t point_count;
  CwShape shape;
} CwPartShape;

// Poses are relative to the origin as it is at that event.
typedef struct CwEvent {
  CwEventKind kind;
  CwTable table;
  uint32_t index;
  // Which of that chunk's or prop's objects it is, counted from 0.
  uint32_t slot;
  // Names the chunk, or the prop's, from when it is shown until it is hidden.
  uint32_t chunk;
  // A prop's number on its chunk, or a fork's exit.
  uint32_t number;
  // A chunk's index in the table of entries, or a prop's in that of points. -1 where it has none.
  int32_t source;
  // 1 for a chunk that has pits to draw.
  uint32_t has_pits;
  struct CwPose pose;
  double scale;
  // Where the chunk starts.
  double distance;
} CwEvent;

// Positions are relative to the origin. Colours are 0xRRGGBB in sRGB.
typedef struct CwState {
  double distance;
  // The factor on the runner's speed.
  double pace;
  // Where the origin is in the unshifted world.
  struct CwVector origin;
  // The runner's feet.
  struct CwPose player;
  // The runner's height in its posture.
  double height;
  // The designer's camera, which faces along its +Z.
  struct CwPose camera;
  // In degrees, from bottom to top.
  double field_of_view;
  // The metres from bottom to top for a camera without perspective, and 0 for any other.
  double flat_height;
  // Where the fog is complete.
  double view_distance;
  double ground_height;
  // The direction towards the sun.
  struct CwVector sun;
  uint32_t sky;
  uint32_t horizon;
  // -1 where there is no plain, or terrain in its place.
  int32_t ground;
  CwPosture posture;
} CwState;

// Indexed triangles of one material, anticlockwise seen from above. An array that it lacks is null.
typedef struct CwTriangles {
  // Three numbers for each vertex.
  const float *positions;
  const float *normals;
  // Two for each vertex.
  const float *uvs;
  // Linear red, green, blue and opacity for each vertex.
  const float *colors;
  const uint32_t *indices;
  uint32_t vertex_count;
  uint32_t index_count;
  // Its index among the world's materials.
  uint32_t material;
  // 1 where it is blended over the surfaces before it. Draw it also where its depth equals theirs.
  uint32_t is_blended;
} CwTriangles;

// A chunk or a prop of a world, and where it goes.
typedef struct CwPlaced {
  struct CwPose pose;
  // A mirrored tile has a negative one.
  struct CwVector scale;
  CwTable table;
  uint32_t index;
} CwPlaced;

// A square of terrain or of tiles. Its surfaces, chunks and props are relative to `origin`.
typedef struct CwWorldBlock {
  struct CwVector origin;
  // `Shown`, `Moved` or `Hidden`. Only one that is shown has contents.
  CwEventKind kind;
  // Names it from when it is shown until it is hidden.
  uint32_t id;
  uint32_t surface_count;
  uint32_t placed_count;
  const struct CwTriangles *surfaces;
  const struct CwPlaced *placed;
  // 1 for the coarse ground towards the horizon, which needs no collider.
  uint32_t is_far;
} CwWorldBlock;

// What a surface is drawn with. An image is a file beside the export, or the empty text.
typedef struct CwWorldMaterial {
  double metallic;
  double roughness;
  // 0xRRGGBBAA in sRGB. It multiplies the texture and the vertices' colours.
  uint32_t color;
  // Likewise, and 0 for none.
  uint32_t glow;
  uint32_t is_lit;
  // 1 for sharp texels.
  uint32_t is_crisp;
  const char *texture;
  const char *normal_map;
  // Roughness in green, and metal in blue.
  const char *metal_map;
  const char *occlusion_map;
  const char *glow_map;
} CwWorldMaterial;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last failed call failed.
const char *cw_error(void);

// Frees what a handle names. A run keeps its export alive.
int32_t cw_free(int32_t handle);

// Reads an export, in RON or JSON. Returns its handle.
int32_t cw_export_open(const uint8_t *bytes, uint32_t length);

// Returns how many items a table has.
int32_t cw_export_count(int32_t handle, uint32_t table);

// Gives an item's name.
int32_t cw_export_name(int32_t handle, uint32_t table, uint32_t index, const char **name);

// Gives the designer's own values on an item.
int32_t cw_export_properties(int32_t handle, uint32_t table, uint32_t index, const struct CwProperty **out);

// Gives the parts of a chunk or a prop.
int32_t cw_export_parts(int32_t handle, uint32_t table, uint32_t index, const struct CwPartShape **out);

// Returns the most objects of a chunk or a prop that an endless run can need.
int32_t cw_export_pool_bound(int32_t handle, uint32_t table, uint32_t index);

// Returns a prop's `CwPropKind`.
int32_t cw_export_prop_kind(int32_t handle, uint32_t prop);

// Starts a run, and returns its handle. `level` names a level or a playlist, and is null for the endless run.
// `flags` is a sum of `CwStart`s. Its first events come with its first frame.
int32_t cw_run_start(int32_t export_handle, uint64_t seed, const char *level, uint32_t flags);

// A frame of a game that moves its own player, to that distance. Gives all events since the last frame.
int32_t cw_run_advance(int32_t run, double distance, const struct CwEvent **events);

// A frame in which the proof's own runner runs for so many seconds. Gives all events since the last frame.
int32_t cw_run_play(int32_t run, double seconds, const struct CwEvent **events);

// Gives the runner, the camera and the look as they are now.
int32_t cw_run_state(int32_t run, struct CwState *state);

// Gives the path at a distance, relative to the origin.
int32_t cw_run_pose(int32_t run, double distance, struct CwPose *pose);

// Gives three points for each dark triangle of a chunk's pits, in its space. One that is gone has none.
int32_t cw_run_pits(int32_t run, uint32_t chunk, const struct CwVector **points);

// A `CwKey` goes down, or comes up if `is_down` is 0.
int32_t cw_run_key(int32_t run, uint32_t key, uint32_t is_down);

// Takes that exit at the next fork. It fails where there is none, or where it is too late.
int32_t cw_run_turn(int32_t run, uint32_t exit);

// Places that entry at the next exit that it fits.
int32_t cw_run_request(int32_t run, const char *entry);

// Goes on with that level or playlist, or for null with the endless run, at the next exit that fits.
int32_t cw_run_join(int32_t run, const char *level);

// Uses that difficulty, from 0 to 10, for what spawns from now on. A negative one goes back to the bands'.
int32_t cw_run_override(int32_t run, double difficulty);

// Takes a prop away, by an event's `chunk` and `number`. Returns 1, or 0 if it had been taken before.
int32_t cw_run_take(int32_t run, uint32_t chunk, uint32_t number);

// Clears the hazards of the next seconds, stands the runner up, and lets it set off slowly.
int32_t cw_run_revive(int32_t run, double seconds);

// Lets the runner go so many times as fast, for so many seconds.
int32_t cw_run_boost(int32_t run, double factor, double seconds);

// Slows the runner to that share of its speed, which it regains over so many seconds.
int32_t cw_run_stumble(int32_t run, double factor, double seconds);

// Lets the runner follow the proved route for so many metres. Call it before the first frame.
int32_t cw_run_demo(int32_t run, double metres);

// Gives the run and its runner as text.
int32_t cw_run_save(int32_t run, const char **saved);

// Goes on from a save, also where the export has changed since. Returns a new run's handle.
int32_t cw_run_resume(int32_t export_handle, const char *saved);

// Goes on at the same distance under another export. Drop all objects: the next frame shows new ones.
int32_t cw_run_reload(int32_t run, int32_t export_handle);

// Gives the code with which the editor opens this spot.
int32_t cw_run_repro_code(int32_t run, const char **code);

// Returns the handle of a world of that `CwWorldKind`. `set` and `seed` count only for tiles, and a large grid takes seconds.
int32_t cw_world_open(int32_t export_handle,
                      uint32_t kind,
                      const char *set,
                      uint64_t seed);

// A frame. Builds up to `budget` blocks of each sort around a point, and gives what has changed: nothing, once all is
// there. With a run in the place of 0, the ground is fitted to its chunks, and positions are relative to its origin.
int32_t cw_world_follow(int32_t world,
                        int32_t run,
                        double x,
                        double z,
                        uint32_t budget,
                        const struct CwWorldBlock **blocks);

// Gives the materials of its surfaces. The last is the water's.
int32_t cw_world_materials(int32_t world, const struct CwWorldMaterial **materials);

// Gives the ground's height at a point, which need not have been built.
int32_t cw_world_height(int32_t world, double x, double z, double *height);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CHUNKWRIGHT_H */
