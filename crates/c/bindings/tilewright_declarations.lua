-- Made from tilewright.h, which explains each call.
return [[
static const uint32_t TW_TILE_ID = 268435455;
static const uint32_t TW_FLIP_HORIZONTAL = 2147483648;
static const uint32_t TW_FLIP_VERTICAL = 1073741824;
static const uint32_t TW_FLIP_DIAGONAL = 536870912;
static const uint32_t TW_DATA_BOOL = 0;
static const uint32_t TW_DATA_U8 = 1;
static const uint32_t TW_DATA_U16 = 2;
static const uint32_t TW_DATA_U32 = 3;
static const uint32_t TW_DATA_I32 = 4;
static const uint32_t TW_DATA_F32 = 5;
static const uint32_t TW_WATER = 1;
static const uint32_t TW_LAVA = 2;
static const uint32_t TW_HONEY = 3;
static const uint32_t TW_DIAGONALS_ROUND = 0;
static const uint32_t TW_DIAGONALS_CUTTING = 1;
static const uint32_t TW_DIAGONALS_NONE = 2;
static const uint32_t TW_COST_TERRAIN = 0;
static const uint32_t TW_COST_PROPERTY = 1;
static const uint32_t TW_COST_DATA = 2;
static const uint32_t TW_COST_LIQUID = 3;
typedef enum TwStatus {
  TW_OK = 0,
  TW_BAD_POINTER = 1,
  TW_BAD_HANDLE = 2,
  TW_SHORT_BUFFER = 3,
  TW_BAD_ARGUMENT = 4,
  TW_NO_CELL = 5,
  TW_NOT_FOUND = 6,
  TW_NO_PATH = 7,
  TW_LOAD_FAILED = 8,
  TW_STATE_FAILED = 9,
  TW_BUSY = 10,
  TW_PANIC = 11,
} TwStatus;
typedef enum TwChangeKind {
  TW_CHANGE_TILE,
  TW_CHANGE_VALUE,
  TW_CHANGE_TINT,
  TW_CHANGE_LIQUID,
  TW_CHANGE_FOG,
  TW_CHANGE_DATA,
  TW_CHANGE_CHUNK,
  TW_CHANGE_EVERYTHING,
} TwChangeKind;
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
typedef enum TwStep {
  TW_STEP_WALK,
  TW_STEP_FALL,
  TW_STEP_DROP,
  TW_STEP_JUMP,
  TW_STEP_LINK,
} TwStep;
typedef struct TwMap {
  uint32_t index;
  uint32_t generation;
} TwMap;
typedef struct TwLayer {
  struct TwMap map;
  uint32_t id;
} TwLayer;
typedef struct TwCell {
  int32_t x;
  int32_t y;
} TwCell;
typedef struct TwRect {
  int32_t x;
  int32_t y;
  uint32_t width;
  uint32_t height;
} TwRect;
typedef struct TwColor {
  uint8_t r;
  uint8_t g;
  uint8_t b;
  uint8_t a;
} TwColor;
typedef struct TwTerrain {
  struct TwMap map;
  uint32_t id;
} TwTerrain;
typedef struct TwWatcher {
  struct TwMap map;
  uint32_t id;
} TwWatcher;
typedef struct TwData {
  struct TwMap map;
  uint32_t id;
} TwData;
typedef struct TwChange {
  enum TwChangeKind kind;
  struct TwLayer layer;
  struct TwData data;
  struct TwCell first_cell;
  uint32_t rows[32];
} TwChange;
typedef struct TwMaterial {
  bool is_one_way;
  bool is_trigger;
  bool has_friction;
  bool has_bounciness;
  double friction;
  double bounciness;
} TwMaterial;
typedef struct TwVec2 {
  double x;
  double y;
} TwVec2;
typedef struct TwMoveOptions {
  double step_height;
  double max_slope;
  bool drops_through;
  bool is_top_down;
  bool frontier_is_wall;
  bool rides;
} TwMoveOptions;
typedef struct TwBox {
  struct TwVec2 center;
  struct TwVec2 size;
} TwBox;
typedef struct TwContact {
  bool is_hit;
  struct TwCell cell;
  struct TwVec2 normal;
  struct TwMaterial material;
} TwContact;
typedef struct TwMoved {
  struct TwVec2 center;
  struct TwContact ground;
  struct TwContact wall;
  struct TwContact ceiling;
  bool is_stuck;
  size_t trigger_count;
} TwMoved;
typedef struct TwRayHit {
  struct TwContact contact;
  struct TwVec2 point;
  double distance;
} TwRayHit;
typedef struct TwView {
  uint32_t width;
  uint32_t height;
  struct TwVec2 center;
  double pixels_per_unit;
  double seconds;
  struct TwColor background;
} TwView;
typedef struct TwVertex {
  float x;
  float y;
  struct TwColor color;
  float u;
  float v;
} TwVertex;
typedef struct TwTexture {
  struct TwMap map;
  uint32_t id;
} TwTexture;
typedef struct TwDraw {
  struct TwTexture texture;
  enum TwBlend blend;
  int32_t order;
  uint32_t first_vertex;
  uint32_t vertex_count;
} TwDraw;
typedef struct TwNewChunk {
  struct TwMap map;
  uint32_t id;
} TwNewChunk;
typedef bool (*TwGenerateFn)(void *context, struct TwNewChunk chunk, const struct TwRect *cells);
typedef struct TwEndlessOptions {
  TwGenerateFn generate;
  void *context;
  uint64_t seed;
  uint32_t load_margin;
  uint32_t keep_margin;
  uint32_t budget;
} TwEndlessOptions;
typedef struct TwLiquid {
  uint8_t kind;
  uint8_t amount;
} TwLiquid;
typedef struct TwSnapshot {
  struct TwMap map;
  uint32_t id;
} TwSnapshot;
typedef struct TwLamp {
  struct TwCell cell;
  float red;
  float green;
  float blue;
} TwLamp;
typedef struct TwLightOptions {
  float sky;
  float air_decay;
  float solid_decay;
  float ambient;
  int32_t margin;
  const struct TwLamp *lamps;
  size_t lamp_count;
} TwLightOptions;
typedef struct TwLiquidOptions {
  double density;
  uint32_t interval;
  bool has_pressure;
  uint8_t evaporation;
} TwLiquidOptions;
typedef struct TwReaction {
  const char *a;
  const char *b;
  const char *makes;
  uint8_t a_loses;
  uint8_t b_loses;
} TwReaction;
typedef struct TwStepOptions {
  uint32_t budget;
  bool levels_pools;
  struct TwTerrain harden;
} TwStepOptions;
typedef bool (*TwReadFn)(void *context, const char *path, const uint8_t **bytes, size_t *count);
typedef struct TwLoadOptions {
  const char *level;
  const char *save_file;
  TwReadFn read_file;
  TwReadFn list_folder;
  void *context;
} TwLoadOptions;
typedef struct TwMapInfo {
  struct TwRect cells;
  bool is_bounded;
  double cell_size;
  uint32_t tile_width;
  uint32_t tile_height;
  struct TwColor background;
  uint64_t revision;
} TwMapInfo;
typedef struct TwObject {
  uint32_t id;
  struct TwVec2 position;
  struct TwVec2 size;
  double degrees;
  bool is_visible;
} TwObject;
typedef struct TwCost {
  uint32_t source;
  const char *name;
  double cost;
  bool is_blocked;
} TwCost;
typedef struct TwNavigatorOptions {
  uint32_t size;
  uint32_t diagonals;
  const struct TwCost *costs;
  size_t cost_count;
  bool is_side_view;
  uint32_t height;
  double step_height;
  uint32_t jump_height;
  uint32_t jump_reach;
  uint32_t max_fall;
} TwNavigatorOptions;
typedef struct TwNavigator {
  struct TwMap map;
  uint32_t id;
} TwNavigator;
typedef struct TwPathOptions {
  uint32_t budget;
  bool takes_nearest;
  bool is_any_angle;
} TwPathOptions;
typedef struct TwWaypoint {
  struct TwCell cell;
  enum TwStep step;
  double jump_height;
  double jump_rise;
} TwWaypoint;
typedef struct TwFlowField {
  struct TwMap map;
  uint32_t id;
} TwFlowField;
typedef struct TwVersion {
  uint32_t major;
  uint32_t minor;
  uint32_t patch;
} TwVersion;
typedef struct TwSurface {
  struct TwMap map;
  uint32_t id;
} TwSurface;
typedef struct TwChunk {
  int32_t x;
  int32_t y;
  struct TwVec2 origin;
} TwChunk;
typedef struct TwPoint {
  float x;
  float y;
} TwPoint;
typedef struct TwChain {
  uint32_t first_point;
  uint32_t point_count;
  bool is_loop;
  struct TwPoint before;
  struct TwPoint after;
  struct TwMaterial material;
  struct TwCell cell;
} TwChain;
enum TwStatus tw_layer_get_tile(struct TwLayer layer, struct TwCell cell, uint32_t *tile);
enum TwStatus tw_layer_get_tiles(struct TwLayer layer, struct TwRect rect, uint32_t *tiles, size_t capacity);
enum TwStatus tw_layer_set_tile(struct TwLayer layer, struct TwCell cell, uint32_t tile, bool *changed);
enum TwStatus tw_layer_set_tiles(struct TwLayer layer,
                                 struct TwRect rect,
                                 const uint32_t *tiles,
                                 size_t count,
                                 uint64_t *changed);
enum TwStatus tw_layer_set_tint(struct TwLayer layer, struct TwCell cell, struct TwColor tint);
enum TwStatus tw_map_is_solid(struct TwMap map, struct TwCell cell, bool *is_solid);
enum TwStatus tw_map_find_terrain(struct TwMap map, const char *name, struct TwTerrain *terrain);
enum TwStatus tw_terrain_get_name(struct TwTerrain terrain, char *name, size_t capacity, size_t *count);
enum TwStatus tw_map_define_terrain(struct TwMap map,
                                    const char *name,
                                    const uint32_t *tiles,
                                    size_t count,
                                    bool joins_only_itself,
                                    struct TwTerrain *terrain);
enum TwStatus tw_layer_get_terrain(struct TwLayer layer, struct TwCell cell, struct TwTerrain *terrain);
enum TwStatus tw_layer_set_terrain(struct TwLayer layer, struct TwCell cell, struct TwTerrain terrain, bool *changed);
enum TwStatus tw_layer_fill_rect(struct TwLayer layer, struct TwRect rect, struct TwTerrain terrain, uint64_t *changed);
enum TwStatus tw_layer_fill_circle(struct TwLayer layer,
                                   struct TwCell center,
                                   uint32_t radius,
                                   struct TwTerrain terrain,
                                   uint64_t *changed);
enum TwStatus tw_layer_get_value(struct TwLayer layer, struct TwCell cell, uint32_t *value);
enum TwStatus tw_layer_set_value(struct TwLayer layer, struct TwCell cell, uint32_t value, bool *changed);
enum TwStatus tw_layer_fill_values(struct TwLayer layer, struct TwRect rect, uint32_t value, uint64_t *changed);
enum TwStatus tw_map_create_watcher(struct TwMap map, struct TwWatcher *watcher);
enum TwStatus tw_watcher_get_changes(struct TwWatcher watcher,
                                     struct TwChange *changes,
                                     size_t capacity,
                                     size_t *count);
enum TwStatus tw_watcher_destroy(struct TwWatcher watcher);
enum TwStatus tw_map_set_tile_material(struct TwMap map, uint32_t tile, const struct TwMaterial *material);
enum TwStatus tw_map_set_tile_polygon(struct TwMap map,
                                      uint32_t tile,
                                      const struct TwVec2 *corners,
                                      size_t count);
struct TwMoveOptions tw_default_move_options(void);
enum TwStatus tw_map_move_box(struct TwMap map,
                              struct TwBox bounds,
                              struct TwVec2 by,
                              const struct TwMoveOptions *options,
                              struct TwMoved *moved,
                              struct TwCell *triggers,
                              size_t capacity);
enum TwStatus tw_map_cast_ray(struct TwMap map,
                              struct TwVec2 start,
                              struct TwVec2 direction,
                              double length,
                              struct TwRayHit *hit);
enum TwStatus tw_map_overlap_box(struct TwMap map,
                                 struct TwBox bounds,
                                 struct TwCell *cells,
                                 size_t capacity,
                                 size_t *count);
enum TwStatus tw_layer_would_bury(struct TwLayer layer,
                                  struct TwCell cell,
                                  uint32_t tile,
                                  struct TwBox bounds,
                                  bool *would_bury);
enum TwStatus tw_map_define_data(struct TwMap map,
                                 const char *name,
                                 uint32_t data_type,
                                 double default_value,
                                 struct TwData *data);
enum TwStatus tw_data_get(struct TwData data, struct TwCell cell, double *value);
enum TwStatus tw_data_set(struct TwData data, struct TwCell cell, double value, bool *changed);
enum TwStatus tw_data_get_cells(struct TwData data, struct TwRect rect, double *values, size_t capacity);
enum TwStatus tw_data_set_cells(struct TwData data, struct TwRect rect, const double *values, size_t count);
struct TwView tw_default_view(void);
enum TwStatus tw_map_draw(struct TwMap map,
                          const struct TwView *view,
                          struct TwVertex *vertices,
                          size_t vertex_capacity,
                          size_t *vertex_count,
                          struct TwDraw *draws,
                          size_t draw_capacity,
                          size_t *draw_count);
enum TwStatus tw_texture_get_size(struct TwTexture texture, uint32_t *width, uint32_t *height);
enum TwStatus tw_texture_get_pixels(struct TwTexture texture, struct TwColor *pixels, size_t capacity);
enum TwStatus tw_map_render(struct TwMap map, const struct TwView *view, struct TwColor *pixels, size_t capacity);
struct TwEndlessOptions tw_default_endless_options(void);
enum TwStatus tw_map_make_endless(struct TwMap map,
                                  const struct TwEndlessOptions *options);
enum TwStatus tw_map_set_viewer(struct TwMap map, uint64_t viewer, struct TwRect cells);
enum TwStatus tw_map_remove_viewer(struct TwMap map, uint64_t viewer);
enum TwStatus tw_map_wait_for(struct TwMap map, struct TwRect cells);
enum TwStatus tw_new_chunk_set_tile(struct TwNewChunk chunk, struct TwLayer layer, struct TwCell cell, uint32_t tile);
enum TwStatus tw_new_chunk_set_terrain(struct TwNewChunk chunk,
                                       struct TwLayer layer,
                                       struct TwCell cell,
                                       struct TwTerrain terrain);
enum TwStatus tw_new_chunk_set_value(struct TwNewChunk chunk, struct TwLayer layer, struct TwCell cell, uint32_t value);
enum TwStatus tw_new_chunk_set_liquid(struct TwNewChunk chunk, struct TwCell cell, struct TwLiquid liquid);
enum TwStatus tw_new_chunk_set_data(struct TwNewChunk chunk, struct TwData data, struct TwCell cell, double value);
enum TwStatus tw_new_chunk_get_noise(struct TwNewChunk chunk,
                                     struct TwCell cell,
                                     uint32_t size,
                                     uint32_t salt,
                                     double *noise);
enum TwStatus tw_map_save(struct TwMap map,
                          const uint8_t *bytes,
                          size_t count);
enum TwStatus tw_map_get_saved_data(struct TwMap map, uint8_t *bytes, size_t capacity, size_t *count);
enum TwStatus tw_map_load_save(struct TwMap map);
enum TwStatus tw_map_create_snapshot(struct TwMap map, struct TwSnapshot *snapshot);
enum TwStatus tw_map_restore(struct TwMap map, struct TwSnapshot snapshot);
enum TwStatus tw_snapshot_destroy(struct TwSnapshot snapshot);
enum TwStatus tw_map_get_delta(struct TwMap map,
                               struct TwSnapshot older,
                               struct TwSnapshot newer,
                               uint8_t *bytes,
                               size_t capacity,
                               size_t *count);
enum TwStatus tw_map_apply_delta(struct TwMap map, const uint8_t *bytes, size_t count);
struct TwLightOptions tw_default_light_options(void);
enum TwStatus tw_map_compute_light(struct TwMap map,
                                   struct TwRect rect,
                                   const struct TwLightOptions *options,
                                   struct TwColor *pixels,
                                   size_t capacity);
enum TwStatus tw_map_set_tile_glow(struct TwMap map, uint32_t tile, float red, float green, float blue);
struct TwLiquidOptions tw_default_liquid_options(void);
enum TwStatus tw_map_define_liquid(struct TwMap map,
                                   const char *name,
                                   const struct TwLiquidOptions *options,
                                   uint8_t *kind);
enum TwStatus tw_map_find_liquid(struct TwMap map, const char *name, uint8_t *kind);
enum TwStatus tw_map_get_liquid_name(struct TwMap map, uint8_t kind, char *name, size_t capacity, size_t *count);
enum TwStatus tw_map_define_reaction(struct TwMap map,
                                     const struct TwReaction *reaction);
enum TwStatus tw_layer_set_falling(struct TwLayer layer,
                                   struct TwTerrain terrain,
                                   bool falls,
                                   bool slides);
enum TwStatus tw_map_set_liquid(struct TwMap map, struct TwCell cell, struct TwLiquid liquid);
enum TwStatus tw_map_get_liquids(struct TwMap map, struct TwRect rect, struct TwLiquid *liquids, size_t capacity);
struct TwStepOptions tw_default_step_options(void);
enum TwStatus tw_map_step_liquid(struct TwMap map, const struct TwStepOptions *options, uint64_t *active);
enum TwStatus tw_map_compute_liquid(struct TwMap map,
                                    struct TwRect rect,
                                    uint32_t resolution,
                                    const struct TwColor *colors,
                                    size_t color_count,
                                    struct TwColor *pixels,
                                    size_t capacity);
struct TwLoadOptions tw_default_load_options(void);
enum TwStatus tw_map_load(const char *path, const struct TwLoadOptions *options, struct TwMap *map);
enum TwStatus tw_map_destroy(struct TwMap map);
bool tw_map_is_valid(struct TwMap map);
enum TwStatus tw_map_get_info(struct TwMap map, struct TwMapInfo *info);
enum TwStatus tw_map_get_warnings(struct TwMap map, char *lines, size_t capacity, size_t *count);
enum TwStatus tw_map_get_layers(struct TwMap map, struct TwLayer *layers, size_t capacity, size_t *count);
enum TwStatus tw_map_find_layer(struct TwMap map, const char *name, struct TwLayer *layer);
enum TwStatus tw_layer_get_name(struct TwLayer layer, char *name, size_t capacity, size_t *count);
enum TwStatus tw_layer_set_solid(struct TwLayer layer, bool is_solid);
enum TwStatus tw_layer_set_visible(struct TwLayer layer, bool is_visible);
enum TwStatus tw_map_set_origin(struct TwMap map, struct TwVec2 origin);
enum TwStatus tw_map_world_to_cell(struct TwMap map, struct TwVec2 position, struct TwCell *cell);
enum TwStatus tw_map_get_cell_center(struct TwMap map, struct TwCell cell, struct TwVec2 *center);
enum TwStatus tw_map_commit(struct TwMap map);
enum TwStatus tw_map_get_hash(struct TwMap map, uint64_t *hash);
enum TwStatus tw_map_get_objects(struct TwMap map,
                                 const char *object_class,
                                 struct TwObject *objects,
                                 size_t capacity,
                                 size_t *count);
enum TwStatus tw_map_get_object_name(struct TwMap map, uint32_t id, char *name, size_t capacity, size_t *count);
enum TwStatus tw_map_get_object_property(struct TwMap map,
                                         uint32_t id,
                                         const char *name,
                                         char *value,
                                         size_t capacity,
                                         size_t *count);
enum TwStatus tw_map_get_cell_property(struct TwMap map,
                                       struct TwCell cell,
                                       const char *name,
                                       char *value,
                                       size_t capacity,
                                       size_t *count);
enum TwStatus tw_map_remove_object(struct TwMap map, uint32_t id);
struct TwNavigatorOptions tw_default_navigator_options(void);
enum TwStatus tw_map_create_navigator(struct TwMap map,
                                      const struct TwNavigatorOptions *options,
                                      struct TwNavigator *navigator);
enum TwStatus tw_navigator_destroy(struct TwNavigator navigator);
enum TwStatus tw_navigator_add_link(struct TwNavigator navigator, struct TwCell a, struct TwCell b, double cost);
enum TwStatus tw_navigator_remove_link(struct TwNavigator navigator, struct TwCell a, struct TwCell b);
enum TwStatus tw_navigator_find_path(struct TwNavigator navigator,
                                     struct TwCell start,
                                     struct TwCell goal,
                                     const struct TwPathOptions *options,
                                     struct TwWaypoint *waypoints,
                                     size_t capacity,
                                     size_t *count,
                                     double *cost);
enum TwStatus tw_navigator_create_flow_field(struct TwNavigator navigator,
                                             const struct TwCell *goals,
                                             size_t count,
                                             double limit,
                                             struct TwFlowField *field);
enum TwStatus tw_flow_field_get_next(struct TwFlowField field,
                                     struct TwCell cell,
                                     struct TwCell *next,
                                     double *cost);
enum TwStatus tw_flow_field_destroy(struct TwFlowField field);
enum TwStatus tw_map_compute_sight(struct TwMap map,
                                   struct TwCell eye,
                                   uint32_t radius,
                                   struct TwCell *cells,
                                   size_t capacity,
                                   size_t *count);
enum TwStatus tw_map_can_see(struct TwMap map, struct TwCell a, struct TwCell b, bool *can_see);
enum TwStatus tw_map_reveal(struct TwMap map, struct TwCell center, uint32_t radius, bool is_seen_only);
enum TwStatus tw_map_is_revealed(struct TwMap map, struct TwCell cell, bool *is_revealed);
const char *tw_last_error(void);
struct TwVersion tw_version(void);
enum TwStatus tw_map_create_surface(struct TwMap map,
                                    bool frontier_is_wall,
                                    struct TwSurface *surface);
enum TwStatus tw_surface_update(struct TwSurface surface,
                                struct TwChunk *chunks,
                                size_t capacity,
                                size_t *count);
enum TwStatus tw_surface_get_chains(struct TwSurface surface,
                                    struct TwChunk chunk,
                                    struct TwChain *chains,
                                    size_t chain_capacity,
                                    size_t *chain_count,
                                    struct TwPoint *points,
                                    size_t point_capacity,
                                    size_t *point_count);
enum TwStatus tw_surface_destroy(struct TwSurface surface);
]]
