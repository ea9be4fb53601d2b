#import bevy_sprite::{mesh2d_functions, mesh2d_view_bindings::view}
#import bevy_render::color_operations::{linear_rgb_to_oklab, linear_to_srgb, srgb_to_linear}
#ifdef TONEMAP_IN_SHADER
#import bevy_core_pipeline::tonemapping
#endif

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var image: texture_2d<f32>;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) texel: vec2<f32>,
    @location(2) source: vec4<u32>,
    @location(3) tint: vec4<f32>,
}

struct Fragment {
    @builtin(position) position: vec4<f32>,
    // Texels from the top left of the source.
    @location(0) texel: vec2<f32>,
    // The left, top, width and height of the tile's picture in the image.
    @location(1) @interpolate(flat) source: vec4<i32>,
    @location(2) @interpolate(flat) tint: vec4<f32>,
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let position = mesh2d_functions::mesh2d_position_local_to_clip(
        mesh2d_functions::get_world_from_local(in.instance),
        vec4(in.position, 1.0),
    );
    return Fragment(position, in.texel, vec4<i32>(in.source), in.tint);
}

// It never leaves the source, so no neighbour in the atlas bleeds in at any zoom, or with multisampling.
fn load(source: vec4<i32>, texel: vec2<f32>) -> vec4<f32> {
    return textureLoad(image, source.xy + clamp(vec2<i32>(floor(texel)), vec2(0), source.zw - 1), 0);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
#ifdef SMOOTH
    let first = in.texel - 0.5;
    let share = fract(first);
    let upper = mix(load(in.source, first), load(in.source, first + vec2(1.0, 0.0)), share.x);
    let lower = mix(load(in.source, first + vec2(0.0, 1.0)), load(in.source, first + 1.0), share.x);
    var color = mix(upper, lower, share.y) * in.tint;
#else
    // A pixel whose centre lies on the line between two texels shows the second, whatever the rounding.
    var color = load(in.source, in.texel + 1.0 / 512.0) * in.tint;
#endif
    color = vec4(srgb_to_linear(color.rgb), color.a);
#ifdef TONEMAP_IN_SHADER
    color = tonemapping::tone_mapping(color, view.color_grading);
#endif
#ifdef SRGB_OUTPUT
    color = vec4(linear_to_srgb(color.rgb), color.a);
#endif
#ifdef OKLAB_OUTPUT
    color = vec4(linear_rgb_to_oklab(color.rgb), color.a);
#endif
    return vec4(color.rgb * color.a, color.a);
}
