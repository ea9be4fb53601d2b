
// The fine steps in a map pixel. Positions in fine steps may wrap round, but their differences stay
// right.
const FINE = 256.0;
const TILE_WORDS = 3u;
const LOOK_WORDS = 15u;

struct Run {
    // The size of a map pixel in screen pixels, then the screen position of the batch's corner.
    @location(0) to_screen: vec4f,
    // The size of the screen.
    @location(1) screen: vec2f,
    // The address of the first tile, the number of tiles, and the address that looks count from.
    @location(2) tiles: vec3u,
    // The address and the pitch of the texels, then the addresses of the samples for columns and
    // for rows.
    @location(3) tables: vec4u,
    // The batch's corner, in fine steps from the start of the grid.
    @location(4) corner: vec2u,
    @location(5) tint: vec4f,
}

struct PlacedFragment {
    @builtin(position) position: vec4f,
    @location(0) pixel: vec2f,
    // As in a sprite's patch.
    @location(1) @interpolate(flat, either) source: vec4u,
    // The addresses of the samples for columns and for rows, then the tile's foot in fine steps.
    @location(2) @interpolate(flat, either) tables: vec4u,
    @location(3) @interpolate(flat, either) origin: vec2f,
    @location(4) @interpolate(flat, either) to_texels: vec4f,
    @location(5) @interpolate(flat, either) tint: vec4f,
}

// Two triangles for each tile, a little larger than it. The fragments decide its exact edge.
@vertex
fn placed_corner(@builtin(vertex_index) index: u32, run: Run) -> PlacedFragment {
    var out: PlacedFragment;
    if index / 6u >= run.tiles.y {
        return out;
    }
    let tile = run.tiles.x + index / 6u * TILE_WORDS;
    let foot = floats(tile);
    let look = run.tiles.z + word(tile + 2u) * LOOK_WORDS;

    let is_far = ((vec2(0x1Au, 0x34u) >> vec2(index % 6u)) & vec2(1u)) != vec2(0u);
    let edge = (foot + select(floats(look), floats(look + 2u), is_far)) * run.to_screen.xy + run.to_screen.zw;
    let slack = 0.25 + run.to_screen.xy / 16.0;
    out.pixel = clamp(select(floor(edge - slack), ceil(edge + slack), is_far), vec2(0.0), run.screen);
    out.position = vec4((out.pixel / run.screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);

    let first_texel = run.tables.x + word(look + 11u) * run.tables.y + word(look + 10u);
    out.source = vec4(first_texel, run.tables.y, word(look + 12u), word(look + 13u));
    out.tables = vec4(run.tables.zw, run.corner + bitcast<vec2u>(vec2i(round(foot * FINE))));
    out.origin = floats(look + 4u);
    out.to_texels = vec4(floats(look + 6u), floats(look + 8u));
    out.tint = round(unpack4x8unorm(word(look + 14u)) * run.tint * 255.0) / 255.0;
    return out;
}

@fragment
fn placed(in: PlacedFragment) -> @location(0) vec4f {
    let pixel = vec2u(in.pixel);
    let samples = vec2(word(in.tables.x + pixel.x), word(in.tables.y + pixel.y));
    let point = (vec2f(bitcast<vec2i>(samples - in.tables.zw)) + 0.5) / FINE - in.origin;
    let at = vec2(dot(point, in.to_texels.xy), dot(point, in.to_texels.zw));
    return shaded(in.source, at, nearest_texel(in.source, at) * in.tint);
}

fn floats(address: u32) -> vec2f {
    return bitcast<vec2f>(vec2(word(address), word(address + 1u)));
}
