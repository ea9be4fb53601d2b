// A ball rolls along a floor, over the seam between two chunks, and falls into a hole that is dug ahead of it.
// SDL 2 draws the map's triangles, and Box2D collides with its chains.
//
// Usage: ball fixtures/farm/maps/farm.tilemap.json [SCREENSHOT.bmp]
#include "physics.h"

#include <SDL.h>
#include <inttypes.h>
#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof(*(array)))
#define RADIUS 0.5

static void check(TwStatus status) {
    if (status == TW_OK) return;
    fprintf(stderr, "error: %s\n", tw_last_error());
    exit(1);
}

// Builds again the bodies of the chunks whose outlines have changed.
static void sync_colliders(TwSurface surface, Physics *physics) {
    static TwChunk chunks[64];
    static TwChain chains[1024];
    static TwPoint points[8192];
    size_t chunk_count, chain_count, point_count;
    check(tw_surface_update(surface, chunks, COUNT(chunks), &chunk_count));
    for (size_t i = 0; i < chunk_count; i++) {
        check(tw_surface_get_chains(surface, chunks[i], chains, COUNT(chains), &chain_count, points, COUNT(points), &point_count));
        physics_set_chunk(physics, chunks[i], chains, chain_count, points);
    }
}

static SDL_Texture *upload(SDL_Renderer *renderer, TwTexture texture) {
    uint32_t width, height;
    check(tw_texture_get_size(texture, &width, &height));
    TwColor *pixels = calloc((size_t)width * height, sizeof(TwColor));
    check(tw_texture_get_pixels(texture, pixels, (size_t)width * height));
    SDL_Texture *copy = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(copy, NULL, pixels, width * sizeof(TwColor));
    SDL_SetTextureBlendMode(copy, SDL_BLENDMODE_BLEND);
    free(pixels);
    return copy;
}

static void draw_map(SDL_Renderer *renderer, TwMap map, const TwView *view) {
    static TwVertex vertices[65536];
    static TwDraw draws[256];
    static SDL_Texture *textures[256];
    size_t vertex_count, draw_count;
    check(tw_map_draw(map, view, vertices, COUNT(vertices), &vertex_count, draws, COUNT(draws), &draw_count));
    for (const TwDraw *draw = draws; draw < draws + draw_count && draw->texture.id < COUNT(textures); draw++) {
        SDL_Texture **texture = &textures[draw->texture.id];
        if (!*texture) *texture = upload(renderer, draw->texture);
        SDL_RenderGeometry(renderer, *texture, (const SDL_Vertex *)vertices + draw->first_vertex, draw->vertex_count, NULL, 0);
    }
}

static void draw_ball(SDL_Renderer *renderer, TwVec2 ball, const TwView *view) {
    double x = (ball.x - view->center.x) * view->pixels_per_unit + view->width / 2.0;
    double y = (ball.y - view->center.y) * view->pixels_per_unit + view->height / 2.0;
    double radius = RADIUS * view->pixels_per_unit;
    SDL_SetRenderDrawColor(renderer, 230, 40, 40, 255);
    for (double down = -radius; down <= radius; down++) {
        double across = SDL_sqrt(radius * radius - down * down);
        SDL_RenderDrawLine(renderer, x - across, y + down, x + across, y + down);
    }
}

static void save_screenshot(SDL_Renderer *renderer, const TwView *view, const char *path) {
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, view->width, view->height, 24, SDL_PIXELFORMAT_RGB24);
    SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, picture->pixels, picture->pitch);
    SDL_SaveBMP(picture, path);
    SDL_FreeSurface(picture);
}

int main(int argc, char **argv) {
    const char *screenshot = argc > 2 ? argv[2] : NULL;
    TwMap map;
    TwLayer solid;
    TwTerrain wall, nothing = {0};
    TwSurface surface;
    check(tw_map_load(argv[1], NULL, &map));
    check(tw_map_find_layer(map, "solid", &solid));
    check(tw_map_find_terrain(map, "wall", &wall));
    check(tw_map_create_surface(map, true, &surface));
    check(tw_layer_fill_rect(solid, (TwRect){0, 0, 40, 12}, nothing, NULL));
    check(tw_layer_fill_rect(solid, (TwRect){0, 12, 40, 12}, wall, NULL));

    TwView view = tw_default_view();
    view.height = 384;
    view.center = (TwVec2){20, 12};
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) || SDL_CreateWindowAndRenderer(view.width, view.height, 0, &window, &renderer)) {
        fprintf(stderr, "error: %s\n", SDL_GetError());
        return 1;
    }

    TwVec2 ball = {22, 11.49};
    Physics *physics = physics_create(ball, RADIUS, 5);
    double highest = ball.y;
    for (int tick = 0; tick < 300 && !SDL_QuitRequested(); tick++) {
        if (tick == 60) {
            check(tw_layer_fill_rect(solid, (TwRect){35, 12, 3, 6}, nothing, NULL));
            check(tw_map_set_liquid(map, (TwCell){36, 12}, (TwLiquid){TW_WATER, 255}));
        }
        check(tw_map_step_liquid(map, NULL, NULL));
        check(tw_map_commit(map));
        sync_colliders(surface, physics);
        ball = physics_step(physics, 1.0f / 60);
        highest = SDL_min(highest, ball.y);
        if (screenshot && tick < 299) continue;

        SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
        SDL_RenderClear(renderer);
        draw_map(renderer, map, &view);
        draw_ball(renderer, ball, &view);
        if (screenshot) save_screenshot(renderer, &view, screenshot);
        SDL_RenderPresent(renderer);
        SDL_Delay(16);
    }

    uint64_t hash;
    check(tw_map_get_hash(map, &hash));
    printf("ball %.2f %.2f\nhighest %.2f\nhash %016" PRIx64 "\n", ball.x, ball.y, highest, hash);
    physics_destroy(physics);
    check(tw_map_destroy(map));
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
