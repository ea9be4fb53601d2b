// Tilewright: tile worlds that players dig, build and flood. docs/c.md is the manual.
// This file is made by cbindgen from the sources in crates/c/src.
//
// Status. A call that can fail returns a TwStatus. Unless that is TW_OK, the call has changed nothing, and
// tw_last_error gives the cause.
//
// Ownership. You own a map from tw_map_load until tw_map_destroy. All other handles belong to a map, and go with it.
// A handle is a plain value that you may copy and keep. A zeroed or stale one, or one of another map, is an error.
// The library keeps no pointer that you pass, but for a generator's context, and gives you no memory to free.
//
// Pointers. A pointer must be NULL, or lead to as many values as the call says. What a call writes must not overlap
// its other arguments. NULL is an error, but for options, where it means the defaults, and where a call allows it.
// Text is UTF-8 and ends with a zero.
//
// Lists. A call that gives a list takes a buffer and its capacity, and sets a count. If the buffer is too short, it sets
// the count that is needed and returns TW_SHORT_BUFFER. With a NULL buffer of capacity 0 it only sets the count.
//
// Threads. Any thread may call. Calls on one map take turns, and calls on different maps run side by side.
// A callback runs on the thread that made the call.
//
// Coordinates. X points right and Y down. Cells are whole numbers. Other positions are in world units.

#ifndef TILEWRIGHT_H
#define TILEWRIGHT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The bits of a tile that hold its id. The id 0 is an empty cell.
#define TW_TILE_ID 268435455

// The bit of a tile that mirrors it from left to right.
#define TW_FLIP_HORIZONTAL 2147483648

// The bit of a tile that mirrors it from top to bottom.
#define TW_FLIP_VERTICAL 1073741824

// The bit of a tile that swaps its x and y, before the other flips.
#define TW_FLIP_DIAGONAL 536870912

// Data that is 0 or 1.
#define TW_DATA_BOOL 0

// Data from 0 to 255.
#define TW_DATA_U8 1

// Data from 0 to 65,535.
#define TW_DATA_U16 2

// Data that is an unsigned integer of 32 bits.
#define TW_DATA_U32 3

// Data that is a signed integer of 32 bits.
#define TW_DATA_I32 4

// Data that is a float of 32 bits.
#define TW_DATA_F32 5

// The kind of liquid that every map calls "water".
#define TW_WATER 1

// The kind of liquid that every map calls "lava".
#define TW_LAVA 2

// The kind of liquid that every map calls "honey".
#define TW_HONEY 3

// A diagonal step needs both cells beside it open.
#define TW_DIAGONALS_ROUND 0

// A diagonal step needs one cell beside it open.
#define TW_DIAGONALS_CUTTING 1

// There are no diagonal steps.
#define TW_DIAGONALS_NONE 2

// A cost of the tiles of a terrain.
#define TW_COST_TERRAIN 0

// A cost of the tiles for which a property is true.
#define TW_COST_PROPERTY 1

// A cost of the cells whose data is not 0.
#define TW_COST_DATA 2

// A cost of the cells with a kind of liquid.
#define TW_COST_LIQUID 3

// How a call ended.
typedef enum TwStatus {
  // It did what was asked.
  TW_OK = 0,
  // A pointer was NULL or misaligned.
  TW_BAD_POINTER = 1,
  // A handle was zeroed or stale, or belongs to another map.
  TW_BAD_HANDLE = 2,
  // A buffer was too short.
  TW_SHORT_BUFFER = 3,
  // A value or a name was refused.
  TW_BAD_ARGUMENT = 4,
  // The cell is outside the map, or is not loaded.
  TW_NO_CELL = 5,
  // There is no such object, property or save.
  TW_NOT_FOUND = 6,
  // There is no path.
  TW_NO_PATH = 7,
  // A map or one of its files could not be loaded.
  TW_LOAD_FAILED = 8,
  // A save, a snapshot, a delta or a generator failed.
  TW_STATE_FAILED = 9,
  // A generator used the map that is waiting for it.
  TW_BUSY = 10,
  // The library has a fault. The map may be half changed, and can now only be destroyed.
  TW_PANIC = 11,
} TwStatus;

// What has changed in some cells.
typedef enum TwChangeKind {
  // The tiles of a layer.
  TW_CHANGE_TILE,
  // The IntGrid values of a layer.
  TW_CHANGE_VALUE,
  // The tints of a layer.
  TW_CHANGE_TINT,
  // The liquid.
  TW_CHANGE_LIQUID,
  // The fog.
  TW_CHANGE_FOG,
  // A game's own data.
  TW_CHANGE_DATA,
  // The whole chunk was loaded or evicted.
  TW_CHANGE_CHUNK,
  // Anything may have changed, so read again all that you need. It is the only change in its list.
  TW_CHANGE_EVERYTHING,
} TwChangeKind;

// How a draw combines with what is under it. These are the blend modes of Tiled's layers.
typedef enum TwBlend {
  TW_BLEND_NORMAL,
  TW_BLEND_ADD,
  TW_BLEND_MULTIPLY,
  TW_BLEND_SCREEN,
  TW_BLEND_OVERLAY,
  TW_BLEND_DARKEN,
  TW_BLEND_LIGHTEN,
  TW_BLEND_COLOR_DODGE,
  TW_BLEND_COLOR_BURN,
  TW_BLEND_HARD_LIGHT,
  TW_BLEND_SOFT_LIGHT,
  TW_BLEND_DIFFERENCE,
  TW_BLEND_EXCLUSION,
} TwBlend;

// How a walker that is seen from the side comes to a cell of its path.
typedef enum TwStep {
  // It walks, on the level or over a slope or a step. Every cell of a path seen from above has this.
  TW_STEP_WALK,
  // It walks off an edge.
  TW_STEP_FALL,
  // It drops through the one-way tile under it.
  TW_STEP_DROP,
  // It jumps.
  TW_STEP_JUMP,
  // It takes a link.
  TW_STEP_LINK,
} TwStep;

// A map, with its textures and its saves.
typedef struct TwMap {
  // Its place among the maps.
  uint32_t index;
  // Tells it from the maps that had that place before.
  uint32_t generation;
} TwMap;

// A layer of cells.
typedef struct TwLayer {
  // The map that it belongs to.
  struct TwMap map;
  // Its number in that map.
  uint32_t id;
} TwLayer;

// The column and the row of a cell.
typedef struct TwCell {
  // Its column.
  int32_t x;
  // Its row.
  int32_t y;
} TwCell;

// A rectangle of cells.
typedef struct TwRect {
  // Its first column.
  int32_t x;
  // Its first row.
  int32_t y;
  // The number of its columns.
  uint32_t width;
  // The number of its rows.
  uint32_t height;
} TwRect;

// An sRGB colour whose alpha is not multiplied in.
typedef struct TwColor {
  // Red.
  uint8_t r;
  // Green.
  uint8_t g;
  // Blue.
  uint8_t b;
  // Alpha, where 255 is opaque.
  uint8_t a;
} TwColor;

// A set of tiles that join each other. A zeroed one stands for no terrain.
typedef struct TwTerrain {
  // The map that it belongs to.
  struct TwMap map;
  // Its number in that map.
  uint32_t id;
} TwTerrain;

// A reader of a map's changes.
typedef struct TwWatcher {
  // The map that it belongs to.
  struct TwMap map;
  // Its number in that map.
  uint32_t id;
} TwWatcher;

// A kind of number that a game keeps in every cell.
typedef struct TwData {
  // The map that it belongs to.
  struct TwMap map;
  // Its number in that map.
  uint32_t id;
} TwData;

// Some cells of one chunk that have changed. A chunk is a square of 32x32 cells.
typedef struct TwChange {
  // What has changed.
  enum TwChangeKind kind;
  // The layer, for tiles, values and tints.
  struct TwLayer layer;
  // The data, for a game's own data.
  struct TwData data;
  // The top-left cell of the chunk.
  struct TwCell first_cell;
  // Bit x of row y is set if the cell that lies x columns and y rows from the first has changed.
  uint32_t rows[32];
} TwChange;

// How a surface behaves.
typedef struct TwMaterial {
  // It holds only what comes from the side that it faces.
  bool is_one_way;
  // It stops nothing, and is only reported.
  bool is_trigger;
  // Whether `friction` is set. If not, use your own default.
  bool has_friction;
  // Whether `bounciness` is set.
  bool has_bounciness;
  // From 0 up.
  double friction;
  // From 0 up, where 1 gives all speed back.
  double bounciness;
} TwMaterial;

// A position, a size or a direction in world units.
typedef struct TwVec2 {
  // To the right.
  double x;
  // Downward.
  double y;
} TwVec2;

// How a box moves.
typedef struct TwMoveOptions {
  // The highest step that it walks up or down.
  double step_height;
  // The steepest ground, in degrees. Anything steeper is a wall.
  double max_slope;
  // Whether it falls through one-way tiles.
  bool drops_through;
  // For a map seen from above. Every grid but the orthogonal one needs it.
  bool is_top_down;
  // Whether chunks that are not loaded are solid.
  bool frontier_is_wall;
  // Whether a map that has moved first carries and pushes the box.
  bool rides;
} TwMoveOptions;

// An upright box in world units.
typedef struct TwBox {
  // Its middle.
  struct TwVec2 center;
  // Its width and height.
  struct TwVec2 size;
} TwBox;

// What a box or a ray has met. If it met nothing, all of it is zero.
typedef struct TwContact {
  // Whether it met anything.
  bool is_hit;
  // The cell.
  struct TwCell cell;
  // Points out of the surface.
  struct TwVec2 normal;
  // The material of the surface.
  struct TwMaterial material;
} TwContact;

// Where a box has ended, and what it touched.
typedef struct TwMoved {
  // The middle of the box.
  struct TwVec2 center;
  // What it stands on.
  struct TwContact ground;
  // What it ran into at its side.
  struct TwContact wall;
  // What it hit above.
  struct TwContact ceiling;
  // Whether it started in solid, and could not be pushed out.
  bool is_stuck;
  // The number of trigger cells on its way.
  size_t trigger_count;
} TwMoved;

// Where a ray has ended.
typedef struct TwRayHit {
  // What it met, if anything.
  struct TwContact contact;
  // Where it met that.
  struct TwVec2 point;
  // How far that is from its start.
  double distance;
} TwRayHit;

// The part of the world that a screen shows.
typedef struct TwView {
  // The width of the screen in pixels.
  uint32_t width;
  // The height of the screen in pixels.
  uint32_t height;
  // The position in the middle of the screen.
  struct TwVec2 center;
  // The pixels of the screen to one world unit.
  double pixels_per_unit;
  // How long tile animations have been playing.
  double seconds;
  // The colour under a picture of `tw_map_render`.
  struct TwColor background;
} TwView;

// A corner of a triangle. It has the layout of SDL 2's `SDL_Vertex`.
typedef struct TwVertex {
  // Pixels from the left of the screen.
  float x;
  // Pixels from the top of the screen.
  float y;
  // Multiplies the texture.
  struct TwColor color;
  // Across the texture, from 0 to 1.
  float u;
  // Down the texture, from 0 to 1.
  float v;
} TwVertex;

// One of the images of a map.
typedef struct TwTexture {
  // The map that it belongs to.
  struct TwMap map;
  // Its number in that map.
  uint32_t id;
} TwTexture;

// Triangles that share a texture. Sample it without filtering.
typedef struct TwDraw {
  // Its texture. The id is small and stays the same, so you can keep your copy in an array.
  struct TwTexture texture;
  // How it combines with what is under it.
  enum TwBlend blend;
  // The sorting order of its layer, so that you can draw your sprites between layers.
  int32_t order;
  // Where its vertices start. Every three are a triangle.
  uint32_t first_vertex;
  // The number of its vertices.
  uint32_t vertex_count;
} TwDraw;

// The chunk that a generator is filling. It is valid only inside that call of the generator.
typedef struct TwNewChunk {
  // The map that it belongs to.
  struct TwMap map;
  // Its number in that map.
  uint32_t id;
} TwNewChunk;

// Fills the `cells` of a new chunk through the `tw_new_chunk_` calls, and returns true; false makes the call that needed the
// chunk fail. What it writes must follow from the chunk and the seed alone. It must not throw or jump out.
typedef bool (*TwGenerateFn)(void *context, struct TwNewChunk chunk, const struct TwRect *cells);

// How an endless map is made and streamed.
typedef struct TwEndlessOptions {
  // The generator. It runs inside any call that needs a chunk, on the thread that made the call.
  TwGenerateFn generate;
  // Passed to the generator. It must stay valid until the map is destroyed.
  void *context;
  // Any number. A saved world keeps its own.
  uint64_t seed;
  // Chunks this many cells from a viewer are loaded.
  uint32_t load_margin;
  // Chunks further than this from every viewer are evicted.
  uint32_t keep_margin;
  // The most chunks that one commit loads.
  uint32_t budget;
} TwEndlessOptions;

// The liquid in one cell.
typedef struct TwLiquid {
  // Its kind, or 0 if the cell is dry.
  uint8_t kind;
  // How much there is. A full cell has 255.
  uint8_t amount;
} TwLiquid;

// A map's state at one moment.
typedef struct TwSnapshot {
  // The map that it belongs to.
  struct TwMap map;
  // Its number in that map.
  uint32_t id;
} TwSnapshot;

// A lamp.
typedef struct TwLamp {
  // Where it is.
  struct TwCell cell;
  // Its red light. A value above 1 shines further.
  float red;
  // Its green light.
  float green;
  // Its blue light.
  float blue;
} TwLamp;

// How to compute light.
typedef struct TwLightOptions {
  // The white light above the map, and in each cell with no solid and no ground tile.
  float sky;
  // The share of light that leaves a cell of air.
  float air_decay;
  // The share of light that leaves a solid cell.
  float solid_decay;
  // The least brightness, from 0 to 1.
  float ambient;
  // The cells computed round the rectangle, so that lamps off screen shine in. With -1, as many as matter.
  int32_t margin;
  // The lamps.
  const struct TwLamp *lamps;
  // The number of lamps.
  size_t lamp_count;
} TwLightOptions;

// How a kind of liquid behaves.
typedef struct TwLiquidOptions {
  // A denser kind sinks through a lighter one.
  double density;
  // It moves once in so many steps.
  uint32_t interval;
  // Whether all of it that is connected finds one level.
  bool has_pressure;
  // A film of this amount or less dries up.
  uint8_t evaporation;
} TwLiquidOptions;

// What happens at each step where a liquid touches another liquid or a terrain. Each of the three is a name.
typedef struct TwReaction {
  // The liquid.
  const char *a;
  // What it touches.
  const char *b;
  // The liquid or the terrain that appears, or NULL.
  const char *makes;
  // The amount that `a` loses.
  uint8_t a_loses;
  // The amount that `b` loses. A terrain that loses any is removed.
  uint8_t b_loses;
} TwReaction;

// How to step the liquid.
typedef struct TwStepOptions {
  // The most cells to serve. The rest go first in later steps.
  uint32_t budget;
  // Whether pools come to rest flat.
  bool levels_pools;
  // The terrain that appears where lava meets water, if it is not zeroed.
  struct TwTerrain harden;
} TwStepOptions;

// Gives the bytes for a path, which has `/` between its parts, and returns true; or returns false if there are none.
// The bytes are copied before the next callback, so one buffer may serve for all.
typedef bool (*TwReadFn)(void *context, const char *path, const uint8_t **bytes, size_t *count);

// How to load a map.
typedef struct TwLoadOptions {
  // The one level of an LDtk project or a Tiled world to load, or NULL for all.
  const char *level;
  // The file on the disk where the map is saved, and whose save it resumes. With NULL, saves stay in memory.
  const char *save_file;
  // Reads the map and the files that it names. With NULL they come from the disk.
  TwReadFn read_file;
  // Optional with `read_file`: the names of a folder's files, one a line. It finds Tiled's project files.
  TwReadFn list_folder;
  // Passed to both callbacks.
  void *context;
} TwLoadOptions;

// What a map is like.
typedef struct TwMapInfo {
  // The cells that it has. For a map without edges, those are all that there can be.
  struct TwRect cells;
  // Whether it has edges.
  bool is_bounded;
  // The width of a cell in world units.
  double cell_size;
  // The width of a cell in the pixels of the map's images.
  uint32_t tile_width;
  // The height of a cell in those pixels.
  uint32_t tile_height;
  // The background colour that its author chose, or a transparent one.
  struct TwColor background;
  // The number of commits that have changed a cell.
  uint64_t revision;
} TwMapInfo;

// Something that an author has placed, such as a spawn point. LDtk calls it an entity.
typedef struct TwObject {
  // Its id in the map.
  uint32_t id;
  // Its position.
  struct TwVec2 position;
  // Its width and height.
  struct TwVec2 size;
  // How far it is turned clockwise.
  double degrees;
  // Whether it is drawn.
  bool is_visible;
} TwObject;

// What it costs to enter some cells, where that is not 1.
typedef struct TwCost {
  // One of the `TW_COST_` constants.
  uint32_t source;
  // The name of the terrain, the property, the data or the liquid.
  const char *name;
  // From 0.01 to 500.
  double cost;
  // Whether these cells cannot be entered at all.
  bool is_blocked;
} TwCost;

// What a walker is like.
typedef struct TwNavigatorOptions {
  // The side of the square of cells that it covers, or from the side its width.
  uint32_t size;
  // One of the `TW_DIAGONALS_` constants.
  uint32_t diagonals;
  // The costs.
  const struct TwCost *costs;
  // The number of costs.
  size_t cost_count;
  // Whether it has gravity, and walks, falls and jumps. Only then do the fields below count.
  bool is_side_view;
  // The rows that it covers.
  uint32_t height;
  // The highest step that it walks up or down, in cells.
  double step_height;
  // The highest ledge that it gets onto, in cells.
  uint32_t jump_height;
  // The columns that it crosses in its highest jump.
  uint32_t jump_reach;
  // The most rows that it goes down at once.
  uint32_t max_fall;
} TwNavigatorOptions;

// Finds paths for one kind of walker.
typedef struct TwNavigator {
  // The map that it belongs to.
  struct TwMap map;
  // Its number in that map.
  uint32_t id;
} TwNavigator;

// How to search for a path. Zeroed options are the defaults.
typedef struct TwPathOptions {
  // The most cells that the search may visit, or 0 for no limit.
  uint32_t budget;
  // Whether a path to the nearest cell that can be reached takes the place of a failure.
  bool takes_nearest;
  // Whether the path has only the cells where it turns.
  bool is_any_angle;
} TwPathOptions;

// One cell of a path.
typedef struct TwWaypoint {
  // The cell.
  struct TwCell cell;
  // How the walker comes to it.
  enum TwStep step;
  // How many cells high a jump is.
  double jump_height;
  // How many cells the walker rises before it steers.
  double jump_rise;
} TwWaypoint;

// Leads from every cell to the cheapest of some goals.
typedef struct TwFlowField {
  // The map that it belongs to.
  struct TwMap map;
  // Its number in that map.
  uint32_t id;
} TwFlowField;

// A version of the library.
typedef struct TwVersion {
  // The first of its three numbers.
  uint32_t major;
  // The second number.
  uint32_t minor;
  // The third number.
  uint32_t patch;
} TwVersion;

// Follows a map's outlines for one physics world.
typedef struct TwSurface {
  // The map that it belongs to.
  struct TwMap map;
  // Its number in that map.
  uint32_t id;
} TwSurface;

// A square of 32x32 cells. Give each chunk a static body of its own.
typedef struct TwChunk {
  // Its column among the chunks.
  int32_t x;
  // Its row among the chunks.
  int32_t y;
  // The position of its body.
  struct TwVec2 origin;
} TwChunk;

// A corner of a chain, in world units from its chunk's origin. It has the layout of Box2D's `b2Vec2`.
typedef struct TwPoint {
  // To the right.
  float x;
  // Downward.
  float y;
} TwPoint;

// A line of one material, with its corners in the order that Box2D's one-sided chains need.
typedef struct TwChain {
  // Where its corners start among the points.
  uint32_t first_point;
  // The number of its corners. A loop does not repeat its first.
  uint32_t point_count;
  // Whether it is closed.
  bool is_loop;
  // The ghost vertex before an open chain.
  struct TwPoint before;
  // The ghost vertex after an open chain.
  struct TwPoint after;
  // Its material. A trigger is a loop round one convex part of a trigger cell: make it a sensor.
  struct TwMaterial material;
  // For a trigger, its cell.
  struct TwCell cell;
} TwChain;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Gives the committed tile of a cell: its id, with its flips above that.
enum TwStatus tw_layer_get_tile(struct TwLayer layer, struct TwCell cell, uint32_t *tile);

// Gives the committed tiles of a rectangle, row by row. Cells that the map does not have are 0.
enum TwStatus tw_layer_get_tiles(struct TwLayer layer, struct TwRect rect, uint32_t *tiles, size_t capacity);

// Queues exactly this tile for a cell. A cell that the map does not have is not changed. `changed` may be NULL.
enum TwStatus tw_layer_set_tile(struct TwLayer layer, struct TwCell cell, uint32_t tile, bool *changed);

// Queues the tiles of a rectangle, row by row. `changed` gets a number of cells, and may be NULL.
enum TwStatus tw_layer_set_tiles(struct TwLayer layer,
                                 struct TwRect rect,
                                 const uint32_t *tiles,
                                 size_t count,
                                 uint64_t *changed);

// Queues a colour that multiplies the tiles of a cell. White takes it off.
enum TwStatus tw_layer_set_tint(struct TwLayer layer, struct TwCell cell, struct TwColor tint);

// Says whether any colliding layer is solid in a cell.
enum TwStatus tw_map_is_solid(struct TwMap map, struct TwCell cell, bool *is_solid);

// Finds a terrain, or a colour of one of Tiled's Wang sets, by its name.
enum TwStatus tw_map_find_terrain(struct TwMap map, const char *name, struct TwTerrain *terrain);

// Gives a terrain's name. The count includes the zero at the end.
enum TwStatus tw_terrain_get_name(struct TwTerrain terrain, char *name, size_t capacity, size_t *count);

// Adds a terrain of 16 or 47 tiles, in the order that docs/terrain.md gives. It joins every tile of its layer, or with
// `joins_only_itself` just its own.
enum TwStatus tw_map_define_terrain(struct TwMap map,
                                    const char *name,
                                    const uint32_t *tiles,
                                    size_t count,
                                    bool joins_only_itself,
                                    struct TwTerrain *terrain);

// Gives the committed terrain of a cell, which is zeroed if it has none.
enum TwStatus tw_layer_get_terrain(struct TwLayer layer, struct TwCell cell, struct TwTerrain *terrain);

// Paints a cell with a terrain, and chooses its neighbours' tiles again. A zeroed terrain digs. `changed` may be NULL.
enum TwStatus tw_layer_set_terrain(struct TwLayer layer, struct TwCell cell, struct TwTerrain terrain, bool *changed);

// Paints a rectangle with a terrain. `changed` gets a number of cells, and may be NULL.
enum TwStatus tw_layer_fill_rect(struct TwLayer layer, struct TwRect rect, struct TwTerrain terrain, uint64_t *changed);

// Paints the cells within a radius with a terrain. `changed` gets a number of cells, and may be NULL.
enum TwStatus tw_layer_fill_circle(struct TwLayer layer,
                                   struct TwCell center,
                                   uint32_t radius,
                                   struct TwTerrain terrain,
                                   uint64_t *changed);

// Gives the committed IntGrid value of a cell.
enum TwStatus tw_layer_get_value(struct TwLayer layer, struct TwCell cell, uint32_t *value);

// Queues an IntGrid value. LDtk's rules lay the tiles round it at the commit. `changed` may be NULL.
enum TwStatus tw_layer_set_value(struct TwLayer layer, struct TwCell cell, uint32_t value, bool *changed);

// Queues one IntGrid value for a rectangle. `changed` gets a number of cells, and may be NULL.
enum TwStatus tw_layer_fill_values(struct TwLayer layer, struct TwRect rect, uint32_t value, uint64_t *changed);

// Makes a watcher, which learns of every change from now on, whatever causes it.
enum TwStatus tw_map_create_watcher(struct TwMap map, struct TwWatcher *watcher);

// Lists what has changed since this watcher was last given a list. Counting alone, or a short buffer, loses nothing.
enum TwStatus tw_watcher_get_changes(struct TwWatcher watcher,
                                     struct TwChange *changes,
                                     size_t capacity,
                                     size_t *count);

// Frees a watcher.
enum TwStatus tw_watcher_destroy(struct TwWatcher watcher);

// Replaces a tile's material at once. A zeroed material is plain solid.
enum TwStatus tw_map_set_tile_material(struct TwMap map, uint32_t tile, const struct TwMaterial *material);

// Gives a tile a polygon as its shape, in pixels from the top left of its picture. With no corners it fills its cell again.
enum TwStatus tw_map_set_tile_polygon(struct TwMap map,
                                      uint32_t tile,
                                      const struct TwVec2 *corners,
                                      size_t count);

// Options for a walker that takes no steps, and slopes of up to 50 degrees.
struct TwMoveOptions tw_default_move_options(void);

// Moves a box through the committed cells. It passes through nothing at any speed, and the map keeps no state for it.
// `triggers` gets the trigger cells on its way, and may be NULL. If it is short, `moved` is still set.
enum TwStatus tw_map_move_box(struct TwMap map,
                              struct TwBox bounds,
                              struct TwVec2 by,
                              const struct TwMoveOptions *options,
                              struct TwMoved *moved,
                              struct TwCell *triggers,
                              size_t capacity);

// Finds the first surface along a ray. It passes triggers, platforms from below, and solid that it starts in.
enum TwStatus tw_map_cast_ray(struct TwMap map,
                              struct TwVec2 start,
                              struct TwVec2 direction,
                              double length,
                              struct TwRayHit *hit);

// Lists the colliding cells that reach into a box, triggers included, row by row.
enum TwStatus tw_map_overlap_box(struct TwMap map,
                                 struct TwBox bounds,
                                 struct TwCell *cells,
                                 size_t capacity,
                                 size_t *count);

// Says whether a tile in a cell would put solid into a box. Ask before you place a block.
enum TwStatus tw_layer_would_bury(struct TwLayer layer,
                                  struct TwCell cell,
                                  uint32_t tile,
                                  struct TwBox bounds,
                                  bool *would_bury);

// Gives every cell a number of your own, with one of the `TW_DATA_` types. It changes at once, without a commit, and is saved,
// rolled back and sent with the map. Defining the same again gives the same handle.
enum TwStatus tw_map_define_data(struct TwMap map,
                                 const char *name,
                                 uint32_t data_type,
                                 double default_value,
                                 struct TwData *data);

// Gives the data of a cell.
enum TwStatus tw_data_get(struct TwData data, struct TwCell cell, double *value);

// Sets the data of a cell. A value that does not fit the type is an error. `changed` may be NULL.
enum TwStatus tw_data_set(struct TwData data, struct TwCell cell, double value, bool *changed);

// Gives the data of a rectangle, row by row. Cells that the map does not have give the default.
enum TwStatus tw_data_get_cells(struct TwData data, struct TwRect rect, double *values, size_t capacity);

// Sets the data of a rectangle, row by row.
enum TwStatus tw_data_set_cells(struct TwData data, struct TwRect rect, const double *values, size_t count);

// A view of 640x360 pixels round (0, 0), at 16 pixels to a unit, on a transparent background.
struct TwView tw_default_view(void);

// Gives what a view shows as triangles, and as draws from back to front. Both counts are set even if one buffer is short.
enum TwStatus tw_map_draw(struct TwMap map,
                          const struct TwView *view,
                          struct TwVertex *vertices,
                          size_t vertex_capacity,
                          size_t *vertex_count,
                          struct TwDraw *draws,
                          size_t draw_capacity,
                          size_t *draw_count);

// Gives the size of a texture in pixels. A texture never changes.
enum TwStatus tw_texture_get_size(struct TwTexture texture, uint32_t *width, uint32_t *height);

// Gives the pixels of a texture, row by row.
enum TwStatus tw_texture_get_pixels(struct TwTexture texture, struct TwColor *pixels, size_t capacity);

// Draws what a view shows in software, row by row.
enum TwStatus tw_map_render(struct TwMap map, const struct TwView *view, struct TwColor *pixels, size_t capacity);

// Options that lack only a generator.
struct TwEndlessOptions tw_default_endless_options(void);

// Makes a map endless, and resumes its save. It keeps its layers, tilesets, terrains, liquids and kinds of data, so define those
// first. It loses its cells.
enum TwStatus tw_map_make_endless(struct TwMap map,
                                  const struct TwEndlessOptions *options);

// Adds a viewer with any id, or moves it. The next commits load the chunks round its cells.
enum TwStatus tw_map_set_viewer(struct TwMap map, uint64_t viewer, struct TwRect cells);

// Removes a viewer, if there is one.
enum TwStatus tw_map_remove_viewer(struct TwMap map, uint64_t viewer);

// Loads some cells now, and commits if any were missing. They go again if no viewer is near at the next commit.
enum TwStatus tw_map_wait_for(struct TwMap map, struct TwRect cells);

// Writes a tile. Like the calls below, it passes over a cell of another chunk.
enum TwStatus tw_new_chunk_set_tile(struct TwNewChunk chunk, struct TwLayer layer, struct TwCell cell, uint32_t tile);

// Paints a terrain.
enum TwStatus tw_new_chunk_set_terrain(struct TwNewChunk chunk,
                                       struct TwLayer layer,
                                       struct TwCell cell,
                                       struct TwTerrain terrain);

// Writes an IntGrid value.
enum TwStatus tw_new_chunk_set_value(struct TwNewChunk chunk, struct TwLayer layer, struct TwCell cell, uint32_t value);

// Pours liquid.
enum TwStatus tw_new_chunk_set_liquid(struct TwNewChunk chunk, struct TwCell cell, struct TwLiquid liquid);

// Writes a game's own data.
enum TwStatus tw_new_chunk_set_data(struct TwNewChunk chunk, struct TwData data, struct TwCell cell, double value);

// Gives a number from 0 up to 1 that follows from the seed, any cell and `salt`. With a `size` above 0 it is smooth, with hills
// about that many cells apart.
enum TwStatus tw_new_chunk_get_noise(struct TwNewChunk chunk,
                                     struct TwCell cell,
                                     uint32_t size,
                                     uint32_t salt,
                                     double *noise);

// Saves the map's state in one transaction, together with up to 16 MiB of your own. If it fails, the last save is still whole.
enum TwStatus tw_map_save(struct TwMap map,
                          const uint8_t *bytes,
                          size_t count);

// Gives your own bytes of the last save, or returns `TW_NOT_FOUND` if there is none.
enum TwStatus tw_map_get_saved_data(struct TwMap map, uint8_t *bytes, size_t capacity, size_t *count);

// Goes back to the last save at once, or returns `TW_NOT_FOUND` if there is none.
enum TwStatus tw_map_load_save(struct TwMap map);

// Remembers the map's state. It copies no cells.
enum TwStatus tw_map_create_snapshot(struct TwMap map, struct TwSnapshot *snapshot);

// Takes the map back or forward to one of its snapshots at once.
enum TwStatus tw_map_restore(struct TwMap map, struct TwSnapshot snapshot);

// Frees a snapshot.
enum TwStatus tw_snapshot_destroy(struct TwSnapshot snapshot);

// Gives the bytes that lead from one snapshot to another. With a zeroed `older` they hold the whole state, and apply to any state.
enum TwStatus tw_map_get_delta(struct TwMap map,
                               struct TwSnapshot older,
                               struct TwSnapshot newer,
                               uint8_t *bytes,
                               size_t capacity,
                               size_t *count);

// Applies a delta at once. One that is cut short, altered or for another state changes nothing.
enum TwStatus tw_map_apply_delta(struct TwMap map, const uint8_t *bytes, size_t count);

// Daylight without lamps.
struct TwLightOptions tw_default_light_options(void);

// Gives the light of a rectangle as one pixel for each cell, row by row. Stretch it over those cells, and multiply.
enum TwStatus tw_map_compute_light(struct TwMap map,
                                   struct TwRect rect,
                                   const struct TwLightOptions *options,
                                   struct TwColor *pixels,
                                   size_t capacity);

// Makes a tile a lamp of this colour wherever it lies.
enum TwStatus tw_map_set_tile_glow(struct TwMap map, uint32_t tile, float red, float green, float blue);

// A liquid that flows as water does.
struct TwLiquidOptions tw_default_liquid_options(void);

// Adds a kind of liquid, or changes the one with this name, and gives its number.
enum TwStatus tw_map_define_liquid(struct TwMap map,
                                   const char *name,
                                   const struct TwLiquidOptions *options,
                                   uint8_t *kind);

// Finds the number of a kind of liquid by its name.
enum TwStatus tw_map_find_liquid(struct TwMap map, const char *name, uint8_t *kind);

// Gives the name of a kind of liquid, or "" for 0. The count includes the zero at the end.
enum TwStatus tw_map_get_liquid_name(struct TwMap map, uint8_t kind, char *name, size_t capacity, size_t *count);

// Adds a reaction, or replaces the one between the same two. A name that both a liquid and a terrain have means the liquid.
enum TwStatus tw_map_define_reaction(struct TwMap map,
                                     const struct TwReaction *reaction);

// Says whether a terrain falls on a layer at each step of the liquid, as sand does, and whether it then slides into piles.
enum TwStatus tw_layer_set_falling(struct TwLayer layer,
                                   struct TwTerrain terrain,
                                   bool falls,
                                   bool slides);

// Replaces a cell's liquid at once. A cell that the map does not have is not changed.
enum TwStatus tw_map_set_liquid(struct TwMap map, struct TwCell cell, struct TwLiquid liquid);

// Gives the liquid of a rectangle, row by row.
enum TwStatus tw_map_get_liquids(struct TwMap map, struct TwRect rect, struct TwLiquid *liquids, size_t capacity);

// Options that serve up to 20,000 cells, and level pools.
struct TwStepOptions tw_default_step_options(void);

// Moves all liquid and falling terrain once. `active` gets the number of cells that may still move, and may be NULL.
enum TwStatus tw_map_step_liquid(struct TwMap map, const struct TwStepOptions *options, uint64_t *active);

// Draws the liquid of a rectangle, row by row, with `resolution` pixels along each cell. `colors` has a colour for each kind
// from 1 on, and later kinds are not drawn.
enum TwStatus tw_map_compute_liquid(struct TwMap map,
                                    struct TwRect rect,
                                    uint32_t resolution,
                                    const struct TwColor *colors,
                                    size_t color_count,
                                    struct TwColor *pixels,
                                    size_t capacity);

// Options that load all of a map from the disk, without a save file.
struct TwLoadOptions tw_default_load_options(void);

// Loads a native, Tiled or LDtk map with its images.
enum TwStatus tw_map_load(const char *path, const struct TwLoadOptions *options, struct TwMap *map);

// Frees a map and all that belongs to it, and closes its save file. It does not save.
enum TwStatus tw_map_destroy(struct TwMap map);

// Whether a handle names a map that has not been destroyed.
bool tw_map_is_valid(struct TwMap map);

// Describes a map.
enum TwStatus tw_map_get_info(struct TwMap map, struct TwMapInfo *info);

// Says what had to be left out of a map's file, one warning a line. The count includes the zero at the end.
enum TwStatus tw_map_get_warnings(struct TwMap map, char *lines, size_t capacity, size_t *count);

// Lists the layers of cells.
enum TwStatus tw_map_get_layers(struct TwMap map, struct TwLayer *layers, size_t capacity, size_t *count);

// Finds a layer of cells by its name.
enum TwStatus tw_map_find_layer(struct TwMap map, const char *name, struct TwLayer *layer);

// Gives a layer's name. The count includes the zero at the end.
enum TwStatus tw_layer_get_name(struct TwLayer layer, char *name, size_t capacity, size_t *count);

// Makes all of a layer collide, or none of it, at once. At first only the layer named "solid" collides.
enum TwStatus tw_layer_set_solid(struct TwLayer layer, bool is_solid);

// Shows or hides a layer. A hidden layer still collides.
enum TwStatus tw_layer_set_visible(struct TwLayer layer, bool is_visible);

// Moves the map's top-left corner to a position, at the next commit.
enum TwStatus tw_map_set_origin(struct TwMap map, struct TwVec2 origin);

// Gives the cell under a position, whether the map has that cell or not.
enum TwStatus tw_map_world_to_cell(struct TwMap map, struct TwVec2 position, struct TwCell *cell);

// Gives the position of a cell's centre.
enum TwStatus tw_map_get_cell_center(struct TwMap map, struct TwCell cell, struct TwVec2 *center);

// Applies all queued edits together, runs LDtk's rules, and loads and evicts the chunks of an endless map.
// Call it once a tick. Until then, reads, collision and drawing see the old cells.
enum TwStatus tw_map_commit(struct TwMap map);

// Gives a hash of the map's state. It is the same on every machine, and in Rust and Lua.
enum TwStatus tw_map_get_hash(struct TwMap map, uint64_t *hash);

// Lists the objects of a class, or with NULL all of them.
enum TwStatus tw_map_get_objects(struct TwMap map,
                                 const char *object_class,
                                 struct TwObject *objects,
                                 size_t capacity,
                                 size_t *count);

// Gives an object's name. The count includes the zero at the end.
enum TwStatus tw_map_get_object_name(struct TwMap map, uint32_t id, char *name, size_t capacity, size_t *count);

// Gives a property of an object as text, or returns `TW_NOT_FOUND`. A colour is "#rrggbbaa", and a reference is an id. Lists and
// classes have no text. The count includes the zero at the end.
enum TwStatus tw_map_get_object_property(struct TwMap map,
                                         uint32_t id,
                                         const char *name,
                                         char *value,
                                         size_t capacity,
                                         size_t *count);

// The same for a property of the topmost tile in a cell that has it.
enum TwStatus tw_map_get_cell_property(struct TwMap map,
                                       struct TwCell cell,
                                       const char *name,
                                       char *value,
                                       size_t capacity,
                                       size_t *count);

// Removes an object at once. That is saved and rolled back with the map.
enum TwStatus tw_map_remove_object(struct TwMap map, uint32_t id);

// A walker of one cell, seen from above.
struct TwNavigatorOptions tw_default_navigator_options(void);

// Makes a navigator. It follows the map's commits by itself.
enum TwStatus tw_map_create_navigator(struct TwMap map,
                                      const struct TwNavigatorOptions *options,
                                      struct TwNavigator *navigator);

// Frees a navigator. Its flow fields then give errors.
enum TwStatus tw_navigator_destroy(struct TwNavigator navigator);

// Joins two cells both ways, as a door, a ladder or a portal does.
enum TwStatus tw_navigator_add_link(struct TwNavigator navigator, struct TwCell a, struct TwCell b, double cost);

// Removes the link between two cells, if there is one.
enum TwStatus tw_navigator_remove_link(struct TwNavigator navigator, struct TwCell a, struct TwCell b);

// Finds the cheapest path, with both of its ends, or returns `TW_NO_PATH`. `cost` may be NULL.
enum TwStatus tw_navigator_find_path(struct TwNavigator navigator,
                                     struct TwCell start,
                                     struct TwCell goal,
                                     const struct TwPathOptions *options,
                                     struct TwWaypoint *waypoints,
                                     size_t capacity,
                                     size_t *count,
                                     double *cost);

// Makes a flow field toward some goals. It reaches as far as the cost `limit`, or with 0 everywhere, and follows the map by itself.
enum TwStatus tw_navigator_create_flow_field(struct TwNavigator navigator,
                                             const struct TwCell *goals,
                                             size_t count,
                                             double limit,
                                             struct TwFlowField *field);

// Gives the cell to go to from a cell, which on a goal is the goal, or returns `TW_NO_PATH`. `cost` gets what is left, and may be NULL.
enum TwStatus tw_flow_field_get_next(struct TwFlowField field,
                                     struct TwCell cell,
                                     struct TwCell *next,
                                     double *cost);

// Frees a flow field.
enum TwStatus tw_flow_field_destroy(struct TwFlowField field);

// Lists the cells that a cell sees within a radius.
enum TwStatus tw_map_compute_sight(struct TwMap map,
                                   struct TwCell eye,
                                   uint32_t radius,
                                   struct TwCell *cells,
                                   size_t capacity,
                                   size_t *count);

// Says whether two cells see each other.
enum TwStatus tw_map_can_see(struct TwMap map, struct TwCell a, struct TwCell b, bool *can_see);

// Lifts the fog from the cells within a radius, or with `is_seen_only` from those of them that the centre sees.
enum TwStatus tw_map_reveal(struct TwMap map, struct TwCell center, uint32_t radius, bool is_seen_only);

// Says whether the fog has been lifted from a cell.
enum TwStatus tw_map_is_revealed(struct TwMap map, struct TwCell cell, bool *is_revealed);

// The message of this thread's last call that failed, or "". It is valid until the next one fails.
const char *tw_last_error(void);

// The version of the library that is loaded.
struct TwVersion tw_version(void);

// Makes a surface, which tells one physics world which chunks to build again. With `frontier_is_wall`, the chunks of an endless
// map that are not loaded are solid.
enum TwStatus tw_map_create_surface(struct TwMap map,
                                    bool frontier_is_wall,
                                    struct TwSurface *surface);

// Catches up with the committed map, and lists the chunks whose chains or origins may have changed. The first list has all
// that have any. Counting alone, or a short buffer, loses nothing.
enum TwStatus tw_surface_update(struct TwSurface surface,
                                struct TwChunk *chunks,
                                size_t capacity,
                                size_t *count);

// Gives the chains of a chunk as of the last `tw_surface_update`. Both counts are set even if one buffer is short.
enum TwStatus tw_surface_get_chains(struct TwSurface surface,
                                    struct TwChunk chunk,
                                    struct TwChain *chains,
                                    size_t chain_capacity,
                                    size_t *chain_count,
                                    struct TwPoint *points,
                                    size_t point_capacity,
                                    size_t *point_count);

// Frees a surface.
enum TwStatus tw_surface_destroy(struct TwSurface surface);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TILEWRIGHT_H */
