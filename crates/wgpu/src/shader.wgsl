// Whether the target encodes what it is given as sRGB.
override SRGB_TARGET: bool;
// Whether the blend multiplies the target by the colour, rather than covering it.
override MULTIPLY: bool;
override WHITE: bool;

@group(0) @binding(0) var heap: texture_2d_array<u32>;

struct Patch {
    // Left, top, right and bottom, in clip space.
    @location(0) edges: vec4f,
    // The size of the patch in pixels.
    @location(1) size: vec2f,
    // The address and the pitch of the texels, then the size of a tile or of the sprite's source.
    @location(2) source: vec4u,
    // For a chunk: the addresses of the samples for its columns, of the samples for its rows, and
    // of its cells.
    @location(3) tables: vec3u,
    // For a sprite: where the first pixel falls in the source, then the steps of a column and a row.
    @location(4) u: vec3f,
    @location(5) v: vec3f,
    @location(6) tint: vec4f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    // The position relative to the patch's top left, so that the viewport may be anywhere on the
    // target.
    @location(0) pixel: vec2f,
    @location(1) @interpolate(flat, either) source: vec4u,
    @location(2) @interpolate(flat, either) tables: vec3u,
    @location(3) @interpolate(flat, either) u: vec3f,
    @location(4) @interpolate(flat, either) v: vec3f,
    @location(5) @interpolate(flat, either) tint: vec4f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32, in: Patch) -> Fragment {
    let is_far = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let position = vec4(select(in.edges.xy, in.edges.zw, is_far), 0.0, 1.0);
    return Fragment(position, in.size * vec2f(is_far), in.source, in.tables, in.u, in.v, in.tint);
}

@fragment
fn chunk(in: Fragment) -> @location(0) vec4f {
    let pixel = vec2u(in.pixel);
    let samples = vec2(word(in.tables.x + pixel.x), word(in.tables.y + pixel.y));
    let cell = word(in.tables.z + (samples.y >> 26u) * 32u + (samples.x >> 26u));

    let is_turned = (cell & (1u << 30u)) != 0u;
    let along = select(samples, samples >> vec2(13u), is_turned) & vec2(0x1FFFu);
    let is_mirrored = (vec2(cell) & vec2(1u << 28u, 1u << 29u)) != vec2(0u);
    let last = select(in.source.zw, in.source.wz, is_turned) - 1u;
    let mirrored = select(along, last - along, is_mirrored);

    let tile = vec2(cell, cell >> 14u) & vec2(0x3FFFu);
    let color = texel(in.source, tile + select(mirrored, mirrored.yx, is_turned));
    return blend_source(select(vec4(0.0), color, cell != 0u));
}

@fragment
fn nearest_sprite(in: Fragment) -> @location(0) vec4f {
    let at = in_source(in);
    return shaded(in.source, at, nearest_texel(in.source, at) * in.tint);
}

@fragment
fn linear_sprite(in: Fragment) -> @location(0) vec4f {
    let at = in_source(in);
    let between = max(at - 0.5, vec2(0.0));
    let last = in.source.zw - 1u;
    let a = min(vec2u(between), last);
    let b = min(a + 1u, last);
    let weight = fract(between);
    let upper = mix(texel(in.source, a), texel(in.source, vec2(b.x, a.y)), weight.x);
    let lower = mix(texel(in.source, vec2(a.x, b.y)), texel(in.source, b), weight.x);
    return shaded(in.source, at, mix(upper, lower, weight.y) * in.tint);
}

fn word(address: u32) -> u32 {
    return textureLoad(heap, vec2(address & 1023u, (address >> 10u) & 2047u), address >> 21u, 0).r;
}

fn texel(source: vec4u, at: vec2u) -> vec4f {
    return unpack4x8unorm(word(source.x + at.y * source.y + at.x));
}

fn nearest_texel(source: vec4u, at: vec2f) -> vec4f {
    return texel(source, min(vec2u(at), source.zw - 1u));
}

fn in_source(in: Fragment) -> vec2f {
    let steps = vec3(1.0, floor(in.pixel));
    return vec2(dot(in.u, steps), dot(in.v, steps));
}

// Returns the output for a tinted colour, which is transparent if `at` is outside the source.
fn shaded(source: vec4u, at: vec2f, color: vec4f) -> vec4f {
    let is_inside = all(at >= vec2(0.0)) && all(at < vec2f(source.zw));
    // Rounding to bytes makes a tinted, opaque texel the same on every target.
    let tinted = round(color * 255.0) / 255.0;
    return blend_source(select(vec4(0.0), tinted, is_inside));
}

// Converts an sRGB colour with straight alpha to what the pipeline's blend state expects.
fn blend_source(color: vec4f) -> vec4f {
    if WHITE {
        return vec4(1.0);
    }
    if MULTIPLY {
        return vec4(for_target(mix(vec3(1.0), color.rgb, color.a)), 1.0);
    }
    return vec4(for_target(color.rgb) * color.a, color.a);
}

fn for_target(srgb: vec3f) -> vec3f {
    if SRGB_TARGET {
        return select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb <= vec3(0.04045));
    }
    return srgb;
}
