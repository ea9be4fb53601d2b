// Uses every call of the library, rightly and wrongly. Its arguments are the folder of fixtures and a save file.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilewright.h>

#define COUNT(array) (sizeof(array) / sizeof(*(array)))
#define EXPECT(condition) \
    do { \
        if (!(condition)) { \
            fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #condition, tw_last_error()); \
            exit(1); \
        } \
    } while (0)
#define OK(call) EXPECT((call) == TW_OK)
#define FAILS(call, status, part) EXPECT((call) == (status) && strstr(tw_last_error(), part))

static const char *fixtures, *save_file;
static const TwTerrain NOTHING;
static char words[256];
static size_t count;

typedef struct {
    TwMap map;
    TwLayer solid;
    TwTerrain wall;
} Farm;

static TwMap load(const char *name, const TwLoadOptions *options) {
    char path[4096];
    TwMap map;
    snprintf(path, sizeof path, "%s/%s", fixtures, name);
    OK(tw_map_load(path, options, &map));
    return map;
}

static Farm open_farm(const TwLoadOptions *options) {
    Farm farm = {.map = load("farm/maps/farm.tilemap.json", options)};
    OK(tw_map_find_layer(farm.map, "solid", &farm.solid));
    OK(tw_map_find_terrain(farm.map, "wall", &farm.wall));
    return farm;
}

// The farm with nothing solid but a floor from row 12 down.
static Farm open_floor(void) {
    Farm farm = open_farm(NULL);
    OK(tw_layer_fill_rect(farm.solid, (TwRect){0, 0, 40, 12}, NOTHING, NULL));
    OK(tw_layer_fill_rect(farm.solid, (TwRect){0, 12, 40, 12}, farm.wall, NULL));
    OK(tw_map_commit(farm.map));
    return farm;
}

static uint64_t hash_of(TwMap map) {
    uint64_t hash;
    OK(tw_map_get_hash(map, &hash));
    return hash;
}

static bool read_file(void *context, const char *path, const uint8_t **bytes, size_t *length) {
    static uint8_t contents[1 << 20];
    char whole[4096];
    snprintf(whole, sizeof whole, "%s/%s", fixtures, path);
    FILE *file = fopen(whole, "rb");
    if (!file) return false;
    *bytes = contents;
    *length = fread(contents, 1, sizeof contents, file);
    ++*(int *)context;
    return fclose(file) == 0;
}

static void loading(void) {
    int reads = 0;
    TwMap fetched, read = load("imported/maps/yard.tmx", NULL);
    TwLoadOptions options = tw_default_load_options();
    options.read_file = read_file;
    options.context = &reads;
    OK(tw_map_load("imported/maps/yard.tmx", &options, &fetched));
    EXPECT(reads > 1 && hash_of(fetched) == hash_of(read));
    FAILS(tw_map_load("none.tmx", &options, &fetched), TW_LOAD_FAILED, "none.tmx");
    FAILS(tw_map_load(NULL, NULL, &fetched), TW_BAD_POINTER, "path is NULL");
    FAILS(tw_map_load("\xff.tmx", NULL, &fetched), TW_BAD_ARGUMENT, "UTF-8");
    OK(tw_map_get_warnings(read, words, sizeof words, &count));
    EXPECT(strstr(words, "tile 999") && count == strlen(words) + 1);
    OK(tw_map_destroy(fetched));
    OK(tw_map_destroy(read));
}

static void handles(void) {
    Farm old = open_farm(NULL), other = open_farm(NULL);
    TwSnapshot snapshot;
    FAILS(tw_layer_set_terrain(old.solid, (TwCell){1, 1}, other.wall, NULL), TW_BAD_HANDLE, "terrain");
    OK(tw_map_create_snapshot(other.map, &snapshot));
    FAILS(tw_map_restore(old.map, snapshot), TW_BAD_HANDLE, "snapshot");
    FAILS(tw_watcher_destroy((TwWatcher){snapshot.map, snapshot.id}), TW_BAD_HANDLE, "watcher");
    FAILS(tw_layer_set_visible((TwLayer){old.map, 99}, true), TW_BAD_HANDLE, "layer");
    FAILS(tw_map_commit((TwMap){0}), TW_BAD_HANDLE, "map");
    FAILS(tw_map_get_hash(old.map, NULL), TW_BAD_POINTER, "hash is NULL");
    OK(tw_map_destroy(old.map));

    Farm young = open_farm(NULL);
    EXPECT(young.map.index == old.map.index && tw_map_is_valid(young.map) && !tw_map_is_valid(old.map));
    FAILS(tw_layer_set_tile(old.solid, (TwCell){1, 1}, 1, NULL), TW_BAD_HANDLE, "map");
    FAILS(tw_map_destroy(old.map), TW_BAD_HANDLE, "map");
    OK(tw_map_destroy(young.map));
    OK(tw_map_destroy(other.map));
}

static void cells(void) {
    Farm farm = open_floor();
    TwMapInfo info;
    TwLayer layers[8];
    TwTerrain terrain;
    TwCell cell;
    TwVec2 center;
    uint32_t tile, tiles[2] = {2, 3 | TW_FLIP_VERTICAL}, read[3];
    uint64_t changed;
    bool yes;
    OK(tw_map_get_info(farm.map, &info));
    EXPECT(info.is_bounded && info.cells.width == 40 && info.tile_width == 16 && info.revision == 1);
    FAILS(tw_map_get_layers(farm.map, layers, 1, &count), TW_SHORT_BUFFER, "room for 1");
    OK(tw_map_get_layers(farm.map, layers, count, &count));
    OK(tw_layer_get_name(layers[1], words, sizeof words, &count));
    EXPECT(!strcmp(words, "solid") && count == 6);

    OK(tw_layer_set_tile(farm.solid, (TwCell){0, 0}, 1, &yes));
    OK(tw_layer_set_tiles(farm.solid, (TwRect){1, 0, 2, 1}, tiles, 2, &changed));
    OK(tw_layer_get_tile(farm.solid, (TwCell){0, 0}, &tile));
    EXPECT(yes && changed == 2 && tile == 0);
    OK(tw_layer_fill_circle(farm.solid, (TwCell){9, 5}, 1, farm.wall, &changed));
    OK(tw_map_commit(farm.map));
    OK(tw_layer_get_tiles(farm.solid, (TwRect){0, 0, 3, 1}, read, 3));
    EXPECT(changed == 5 && read[0] == 1 && read[2] == tiles[1]);
    OK(tw_layer_get_terrain(farm.solid, (TwCell){9, 4}, &terrain));
    OK(tw_terrain_get_name(terrain, words, sizeof words, &count));
    EXPECT(!strcmp(words, "wall"));
    FAILS(tw_layer_get_tiles(farm.solid, (TwRect){0, 0, 1 << 20, 1 << 20}, read, 3), TW_SHORT_BUFFER, "tiles");
    FAILS(tw_layer_set_tiles(farm.solid, (TwRect){0, 0, 3, 1}, tiles, 2, NULL), TW_BAD_ARGUMENT, "2");
    FAILS(tw_layer_get_tile(farm.solid, (TwCell){-1, 0}, &tile), TW_NO_CELL, "outside");
    FAILS(tw_layer_set_tile(farm.solid, (TwCell){0, 0}, 9999, NULL), TW_BAD_ARGUMENT, "9999");
    FAILS(tw_map_define_terrain(farm.map, "rock", tiles, 2, true, &terrain), TW_BAD_ARGUMENT, "16 or 47");

    OK(tw_layer_set_solid(farm.solid, false));
    OK(tw_map_is_solid(farm.map, (TwCell){5, 15}, &yes));
    EXPECT(!yes);
    OK(tw_map_set_origin(farm.map, (TwVec2){10, 0}));
    OK(tw_map_commit(farm.map));
    OK(tw_map_world_to_cell(farm.map, (TwVec2){9.5, 2.5}, &cell));
    OK(tw_map_get_cell_center(farm.map, cell, &center));
    EXPECT(cell.x == -1 && center.x == 9.5);
    OK(tw_map_destroy(farm.map));
}

static void rules_and_objects(void) {
    TwMap map = load("quarry/maps/quarry.ldtk", NULL);
    TwLayer values;
    TwObject objects[64];
    uint32_t value;
    uint64_t changed;
    OK(tw_map_find_layer(map, "Solid", &values));
    OK(tw_layer_fill_values(values, (TwRect){2, 3, 4, 1}, 2, &changed));
    OK(tw_layer_set_value(values, (TwCell){12, 9}, 0, NULL));
    OK(tw_map_commit(map));
    OK(tw_layer_get_value(values, (TwCell){3, 3}, &value));
    EXPECT(changed == 4 && value == 2);

    OK(tw_map_get_objects(map, "level", objects, COUNT(objects), &count));
    EXPECT(count == 2 && objects[0].size.x > 12);
    OK(tw_map_get_object_name(map, objects[0].id, words, sizeof words, &count));
    EXPECT(count > 1);
    OK(tw_map_get_object_property(map, objects[0].id, "depth", words, sizeof words, &count));
    EXPECT(!strcmp(words, "0"));
    FAILS(tw_map_get_cell_property(map, (TwCell){3, 3}, "none", words, sizeof words, &count), TW_NOT_FOUND, "none");
    OK(tw_map_remove_object(map, objects[0].id));
    FAILS(tw_map_get_object_name(map, objects[0].id, words, sizeof words, &count), TW_NOT_FOUND, "object");
    OK(tw_map_destroy(map));
}

static void data_and_changes(void) {
    Farm farm = open_floor();
    TwData health, again;
    TwWatcher watcher;
    TwChange changes[4];
    double value, values[2] = {7, 8};
    OK(tw_map_define_data(farm.map, "health", TW_DATA_U8, 100, &health));
    OK(tw_map_define_data(farm.map, "health", TW_DATA_U8, 100, &again));
    EXPECT(health.id == again.id);
    FAILS(tw_map_define_data(farm.map, "age", 77, 0, &again), TW_BAD_ARGUMENT, "77");
    FAILS(tw_data_set(health, (TwCell){0, 0}, 256, NULL), TW_BAD_ARGUMENT, "256");
    OK(tw_map_create_watcher(farm.map, &watcher));
    OK(tw_data_set_cells(health, (TwRect){33, 2, 2, 1}, values, 2));
    OK(tw_data_get(health, (TwCell){34, 2}, &value));
    OK(tw_data_get_cells(health, (TwRect){32, 2, 2, 1}, values, 2));
    EXPECT(value == 8 && values[0] == 100 && values[1] == 7);
    OK(tw_layer_set_tint(farm.solid, (TwCell){1, 13}, (TwColor){255, 0, 0, 255}));
    OK(tw_map_commit(farm.map));

    OK(tw_watcher_get_changes(watcher, NULL, 0, &count));
    EXPECT(count == 2);
    FAILS(tw_watcher_get_changes(watcher, changes, 1, &count), TW_SHORT_BUFFER, "changes");
    OK(tw_watcher_get_changes(watcher, changes, COUNT(changes), &count));
    EXPECT(count == 2 && changes[0].kind == TW_CHANGE_DATA && changes[0].first_cell.x == 32 && changes[0].rows[2] == 6);
    EXPECT(changes[1].kind == TW_CHANGE_TINT && changes[1].layer.id == farm.solid.id);
    OK(tw_watcher_get_changes(watcher, changes, COUNT(changes), &count));
    EXPECT(count == 0);
    OK(tw_layer_set_solid(farm.solid, false));
    OK(tw_watcher_get_changes(watcher, changes, COUNT(changes), &count));
    EXPECT(count == 1 && changes[0].kind == TW_CHANGE_EVERYTHING);
    OK(tw_watcher_destroy(watcher));
    OK(tw_map_destroy(farm.map));
}

static void drawing(void) {
    Farm farm = open_floor();
    static TwColor screen[16 * 16], atlas[1 << 16];
    TwVertex vertices[64];
    TwDraw draws[4];
    uint32_t width, height;
    size_t draw_count;
    TwView view = tw_default_view();
    view.width = view.height = 16;
    view.center = (TwVec2){5.5, 15.5};
    FAILS(tw_map_draw(farm.map, &view, vertices, 1, &count, draws, 4, &draw_count), TW_SHORT_BUFFER, "vertices");
    OK(tw_map_draw(farm.map, &view, NULL, 0, &count, NULL, 0, &draw_count));
    TwVertex *all = calloc(count, sizeof(TwVertex));
    OK(tw_map_draw(farm.map, &view, all, count, &count, draws, 4, &draw_count));
    OK(tw_texture_get_size(draws[1].texture, &width, &height));
    OK(tw_texture_get_pixels(draws[1].texture, atlas, COUNT(atlas)));
    OK(tw_map_render(farm.map, &view, screen, COUNT(screen)));

    const TwVertex *corner = all + draws[1].first_vertex;
    while (corner->x != 0 || corner->y != 0) corner += 6;
    TwColor texel = atlas[(int)(corner->v * height + 8.5) * width + (int)(corner->u * width + 8.5)];
    EXPECT(draws[1].blend == TW_BLEND_NORMAL && texel.a == 255 && !memcmp(&texel, &screen[8 * 16 + 8], 4));
    free(all);
    view.seconds = -1;
    FAILS(tw_map_render(farm.map, &view, screen, COUNT(screen)), TW_BAD_ARGUMENT, "negative");
    OK(tw_map_destroy(farm.map));
}

static void collision(void) {
    Farm farm = open_floor();
    TwMoved moved;
    TwRayHit hit;
    TwCell found[8];
    bool yes;
    TwBox box = {{5.5, 5}, {0.5, 1}};
    TwVec2 slope[] = {{0, 16}, {16, 0}, {16, 16}};
    TwMoveOptions options = tw_default_move_options();
    OK(tw_map_set_tile_material(farm.map, 2, &(TwMaterial){.is_trigger = true}));
    OK(tw_map_set_tile_polygon(farm.map, 3, slope, 3));
    OK(tw_layer_set_tile(farm.solid, (TwCell){5, 8}, 2, NULL));
    OK(tw_layer_set_tile(farm.solid, (TwCell){9, 11}, 3, NULL));
    OK(tw_map_commit(farm.map));
    OK(tw_map_move_box(farm.map, box, (TwVec2){0, 50}, &options, &moved, found, COUNT(found)));
    EXPECT(moved.ground.is_hit && moved.ground.cell.y == 12 && !moved.wall.is_hit && moved.trigger_count == 1 && found[0].y == 8);
    OK(tw_map_cast_ray(farm.map, (TwVec2){9.25, 0}, (TwVec2){0, 1}, 30, &hit));
    EXPECT(hit.contact.is_hit && hit.point.y == 11.75);
    OK(tw_map_overlap_box(farm.map, (TwBox){{5.5, 12}, {0.5, 1}}, found, COUNT(found), &count));
    OK(tw_layer_would_bury(farm.solid, (TwCell){5, 5}, 1, box, &yes));
    EXPECT(count == 1 && yes);
    FAILS(tw_map_cast_ray(farm.map, box.center, (TwVec2){0, 0}, 1, &hit), TW_BAD_ARGUMENT, "ray");

    TwSurface surface;
    TwChunk chunks[8];
    TwChain chains[8];
    TwPoint points[64];
    size_t point_count;
    OK(tw_map_create_surface(farm.map, true, &surface));
    FAILS(tw_surface_update(surface, chunks, 1, &count), TW_SHORT_BUFFER, "chunks");
    OK(tw_surface_update(surface, chunks, COUNT(chunks), &count));
    OK(tw_surface_get_chains(surface, (TwChunk){0}, chains, COUNT(chains), &count, points, COUNT(points), &point_count));
    EXPECT(count == 2 && !chains[0].is_loop && chains[0].after.x > 32 && chains[1].material.is_trigger && chains[1].cell.y == 8);
    OK(tw_layer_set_terrain(farm.solid, (TwCell){36, 12}, NOTHING, NULL));
    OK(tw_map_commit(farm.map));
    OK(tw_surface_update(surface, chunks, COUNT(chunks), &count));
    EXPECT(count == 1 && chunks[0].x == 1 && chunks[0].origin.x == 32);
    OK(tw_map_set_origin(farm.map, (TwVec2){100, 0}));
    OK(tw_map_commit(farm.map));
    OK(tw_surface_update(surface, chunks, COUNT(chunks), &count));
    EXPECT(count == 2 && chunks[1].origin.x == 132);
    FAILS(tw_surface_get_chains(surface, (TwChunk){.x = INT32_MAX}, NULL, 0, &count, NULL, 0, &point_count), TW_BAD_ARGUMENT, "outside");
    OK(tw_surface_destroy(surface));
    OK(tw_map_destroy(farm.map));
}

static void light_and_liquid(void) {
    Farm farm = open_floor();
    TwColor pixels[4], blue = {0, 0, 255, 255};
    TwLamp lamp = {{5, 5}, 1, 0, 0};
    TwLightOptions light = tw_default_light_options();
    light.sky = 0;
    light.lamps = &lamp;
    light.lamp_count = 1;
    OK(tw_map_set_tile_glow(farm.map, 2, 0, 1, 0));
    OK(tw_layer_set_tile(farm.solid, (TwCell){6, 5}, 2, NULL));
    OK(tw_map_commit(farm.map));
    OK(tw_map_compute_light(farm.map, (TwRect){5, 5, 2, 1}, &light, pixels, 2));
    EXPECT(pixels[0].r == 255 && pixels[1].g == 255 && pixels[0].b == 0);

    uint8_t oil, found;
    uint64_t active;
    TwLiquid liquids[2];
    TwLiquidOptions thick = tw_default_liquid_options();
    TwStepOptions step = tw_default_step_options();
    OK(tw_map_define_liquid(farm.map, "oil", &thick, &oil));
    OK(tw_map_find_liquid(farm.map, "oil", &found));
    OK(tw_map_get_liquid_name(farm.map, oil, words, sizeof words, &count));
    EXPECT(oil == 4 && found == oil && !strcmp(words, "oil"));
    OK(tw_map_define_reaction(farm.map, &(TwReaction){.a = "oil", .b = "wall", .makes = "water", .a_loses = 255}));
    OK(tw_map_set_liquid(farm.map, (TwCell){20, 10}, (TwLiquid){oil, 255}));
    OK(tw_map_step_liquid(farm.map, &step, &active));
    OK(tw_map_get_liquids(farm.map, (TwRect){20, 10, 1, 2}, liquids, 2));
    EXPECT(active > 0 && liquids[0].amount == 0 && liquids[1].kind == TW_WATER);
    OK(tw_map_compute_liquid(farm.map, (TwRect){20, 11, 1, 1}, 2, &blue, 1, pixels, 4));
    EXPECT(pixels[3].b == 255);
    FAILS(tw_map_set_liquid(farm.map, (TwCell){1, 1}, (TwLiquid){9, 1}), TW_BAD_ARGUMENT, "9");

    bool is_solid;
    OK(tw_layer_set_falling(farm.solid, farm.wall, true, false));
    OK(tw_layer_set_terrain(farm.solid, (TwCell){30, 2}, farm.wall, NULL));
    OK(tw_map_step_liquid(farm.map, NULL, NULL));
    OK(tw_map_commit(farm.map));
    OK(tw_map_is_solid(farm.map, (TwCell){30, 3}, &is_solid));
    EXPECT(is_solid);
    OK(tw_map_destroy(farm.map));
}

static void paths_and_sight(void) {
    Farm farm = open_floor();
    TwNavigator above, walker;
    TwFlowField field;
    TwWaypoint path[64];
    TwCell start = {2, 11}, goal = {8, 11}, next;
    double cost;
    bool yes;
    TwCost wet = {TW_COST_LIQUID, "water", 0, true};
    TwNavigatorOptions options = tw_default_navigator_options();
    options.costs = &wet;
    options.cost_count = 1;
    OK(tw_map_create_navigator(farm.map, &options, &above));
    OK(tw_navigator_create_flow_field(above, &goal, 1, 0, &field));
    OK(tw_flow_field_get_next(field, start, &next, &cost));
    EXPECT(next.x == 3 && cost == 6);
    OK(tw_layer_set_terrain(farm.solid, (TwCell){5, 11}, farm.wall, NULL));
    OK(tw_map_commit(farm.map));
    OK(tw_flow_field_get_next(field, start, &next, &cost));
    EXPECT(cost > 6.5);
    FAILS(tw_navigator_find_path(above, start, (TwCell){5, 20}, NULL, path, 64, &count, NULL), TW_NO_PATH, "");
    OK(tw_navigator_add_link(above, start, goal, 1));
    OK(tw_navigator_find_path(above, start, goal, NULL, path, 64, &count, &cost));
    EXPECT(count == 2 && cost == 1);
    OK(tw_navigator_remove_link(above, start, goal));
    OK(tw_navigator_destroy(above));
    FAILS(tw_flow_field_get_next(field, start, &next, NULL), TW_BAD_HANDLE, "navigator");
    OK(tw_flow_field_destroy(field));

    options.is_side_view = true;
    OK(tw_map_create_navigator(farm.map, &options, &walker));
    OK(tw_navigator_find_path(walker, start, goal, NULL, path, 64, &count, NULL));
    size_t jumps = 0;
    for (size_t i = 0; i < count; i++) jumps += path[i].step == TW_STEP_JUMP && path[i].jump_height > 1;
    EXPECT(jumps == 1);

    OK(tw_map_can_see(farm.map, start, goal, &yes));
    OK(tw_map_compute_sight(farm.map, (TwCell){20, 5}, 1, NULL, 0, &count));
    EXPECT(!yes && count == 5);
    OK(tw_map_reveal(farm.map, start, 10, true));
    OK(tw_map_is_revealed(farm.map, goal, &yes));
    EXPECT(!yes);
    OK(tw_map_reveal(farm.map, start, 10, false));
    OK(tw_map_is_revealed(farm.map, goal, &yes));
    EXPECT(yes);
    OK(tw_map_destroy(farm.map));
}

static void history(void) {
    TwLoadOptions options = tw_default_load_options();
    options.save_file = save_file;
    Farm farm = open_farm(&options), peer = open_farm(NULL);
    TwSnapshot before, after;
    uint8_t bytes[4096];
    FAILS(tw_map_load_save(farm.map), TW_NOT_FOUND, "not been saved");
    OK(tw_map_create_snapshot(farm.map, &before));
    OK(tw_layer_set_terrain(farm.solid, (TwCell){20, 3}, farm.wall, NULL));
    OK(tw_map_create_snapshot(farm.map, &after));
    uint64_t edited = hash_of(farm.map);
    OK(tw_map_save(farm.map, (const uint8_t *)"day 2", 5));
    OK(tw_map_get_delta(farm.map, before, after, bytes, sizeof bytes, &count));
    FAILS(tw_map_apply_delta(peer.map, bytes, count - 1), TW_STATE_FAILED, "");
    OK(tw_map_apply_delta(peer.map, bytes, count));
    OK(tw_map_restore(farm.map, before));
    EXPECT(hash_of(peer.map) == edited && hash_of(farm.map) != edited);
    OK(tw_snapshot_destroy(before));
    FAILS(tw_map_restore(farm.map, before), TW_BAD_HANDLE, "snapshot");
    OK(tw_map_destroy(farm.map));
    OK(tw_map_destroy(peer.map));

    farm = open_farm(&options);
    OK(tw_map_get_saved_data(farm.map, bytes, sizeof bytes, &count));
    EXPECT(hash_of(farm.map) == edited && count == 5 && !memcmp(bytes, "day 2", 5));
    OK(tw_map_destroy(farm.map));
}

static TwNewChunk last_chunk;
static TwData depth;

static bool generate(void *context, TwNewChunk chunk, const TwRect *cells) {
    const Farm *farm = context;
    TwCell first = {cells->x, cells->y};
    double noise;
    last_chunk = chunk;
    FAILS(tw_map_commit(farm->map), TW_BUSY, "generator");
    FAILS(tw_map_destroy(farm->map), TW_BUSY, "generator");
    OK(tw_new_chunk_get_noise(chunk, first, 8, 0, &noise));
    EXPECT(noise >= 0 && noise < 1);
    OK(tw_new_chunk_set_terrain(chunk, farm->solid, first, farm->wall));
    OK(tw_new_chunk_set_tile(chunk, farm->solid, (TwCell){first.x + 2, first.y}, 2));
    OK(tw_new_chunk_set_value(chunk, farm->solid, first, 1));
    OK(tw_new_chunk_set_liquid(chunk, (TwCell){first.x + 4, first.y}, (TwLiquid){TW_LAVA, 9}));
    OK(tw_new_chunk_set_data(chunk, depth, first, first.y));
    return first.x < 9000;
}

static void endless(void) {
    Farm farm = open_farm(NULL);
    TwEndlessOptions options = tw_default_endless_options();
    uint32_t tile;
    double value;
    FAILS(tw_map_make_endless(farm.map, &options), TW_BAD_POINTER, "generate");
    options.generate = generate;
    options.context = &farm;
    options.budget = 100;
    OK(tw_map_define_data(farm.map, "depth", TW_DATA_I32, 0, &depth));
    OK(tw_map_make_endless(farm.map, &options));
    FAILS(tw_layer_get_tile(farm.solid, (TwCell){2, -64}, &tile), TW_NO_CELL, "not loaded");
    OK(tw_map_set_viewer(farm.map, 1, (TwRect){0, -64, 8, 8}));
    OK(tw_map_commit(farm.map));
    OK(tw_layer_get_tile(farm.solid, (TwCell){2, -64}, &tile));
    OK(tw_data_get(depth, (TwCell){0, -64}, &value));
    EXPECT(tile == 2 && value == -64);
    OK(tw_map_remove_viewer(farm.map, 1));
    FAILS(tw_new_chunk_set_value(last_chunk, farm.solid, (TwCell){0, 0}, 1), TW_BAD_HANDLE, "chunk");
    FAILS(tw_map_wait_for(farm.map, (TwRect){10000, 0, 1, 1}), TW_STATE_FAILED, "returned false");
    OK(tw_map_destroy(farm.map));
}

int main(int argc, char **argv) {
    EXPECT(argc == 3);
    fixtures = argv[1];
    save_file = argv[2];
    loading();
    handles();
    cells();
    rules_and_objects();
    data_and_changes();
    drawing();
    collision();
    light_and_liquid();
    paths_and_sight();
    history();
    endless();
    TwVersion version = tw_version();
    printf("%u.%u.%u\n", version.major, version.minor, version.patch);
    return 0;
}
