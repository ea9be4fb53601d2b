//! Drawing: as triangles for an engine's own renderer, or as a finished picture.

use crate::handles::bad_handle;
use crate::open_map::{Canvas, MAPS, OpenMap};
use crate::pointers::{Buffer, List, Out, input};
use crate::status::{Outcome, call};
use crate::{TwColor, TwMap, TwStatus, TwTexture, TwVec2};
use std::time::Duration;
use tilewright::prelude::*;
use tilewright::render::{Frame, Quad, TextureId};
use tilewright::store::BlendMode;

/// The part of the world that a screen shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwView {
    /// The width of the screen in pixels.
    pub width: u32,
    /// The height of the screen in pixels.
    pub height: u32,
    /// The position in the middle of the screen.
    pub center: TwVec2,
    /// The pixels of the screen to one world unit.
    pub pixels_per_unit: f64,
    /// How long tile animations have been playing.
    pub seconds: f64,
    /// The colour under a picture of `tw_map_render`.
    pub background: TwColor,
}

/// A view of 640x360 pixels round (0, 0), at 16 pixels to a unit, on a transparent background.
#[unsafe(no_mangle)]
pub extern "C" fn tw_default_view() -> TwView {
    TwView { width: 640, height: 360, pixels_per_unit: 16.0, ..TwView::default() }
}

/// A corner of a triangle. It has the layout of SDL 2's `SDL_Vertex`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwVertex {
    /// Pixels from the left of the screen.
    pub x: f32,
    /// Pixels from the top of the screen.
    pub y: f32,
    /// Multiplies the texture.
    pub color: TwColor,
    /// Across the texture, from 0 to 1.
    pub u: f32,
    /// Down the texture, from 0 to 1.
    pub v: f32,
}

/// How a draw combines with what is under it. These are the blend modes of Tiled's layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
#[allow(missing_docs, reason = "the names are those of the W3C's blend modes")]
pub enum TwBlend {
    #[default]
    TwBlendNormal,
    TwBlendAdd,
    TwBlendMultiply,
    TwBlendScreen,
    TwBlendOverlay,
    TwBlendDarken,
    TwBlendLighten,
    TwBlendColorDodge,
    TwBlendColorBurn,
    TwBlendHardLight,
    TwBlendSoftLight,
    TwBlendDifference,
    TwBlendExclusion,
}

/// Triangles that share a texture. Sample it without filtering.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct TwDraw {
    /// Its texture. The id is small and stays the same, so you can keep your copy in an array.
    pub texture: TwTexture,
    /// How it combines with what is under it.
    pub blend: TwBlend,
    /// The sorting order of its layer, so that you can draw your sprites between layers.
    pub order: i32,
    /// Where its vertices start. Every three are a triangle.
    pub first_vertex: u32,
    /// The number of its vertices.
    pub vertex_count: u32,
}

/// Gives what a view shows as triangles, and as draws from back to front. Both counts are set even if one buffer is short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_draw(
    map: TwMap,
    view: *const TwView,
    vertices: *mut TwVertex,
    vertex_capacity: usize,
    vertex_count: *mut usize,
    draws: *mut TwDraw,
    draw_capacity: usize,
    draw_count: *mut usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (view, vertices, draws) = unsafe {
            (
                input(view, "view")?,
                List::new(vertices, vertex_capacity, vertex_count, "vertices")?,
                List::new(draws, draw_capacity, draw_count, "draws")?,
            )
        };
        MAPS.with(map, |OpenMap { world, canvas, .. }| {
            let Canvas { textures, named, drawer, list, .. } = canvas;
            let (mut all_vertices, mut all_draws) = (Vec::new(), Vec::new());
            for draw in frame(world, textures, drawer, list, &view)?.draws() {
                let (first, size) = (all_vertices.len(), textures[draw.texture].picture().size());
                draw.quads().for_each(|quad| all_vertices.extend(triangles(&quad, size)));
                all_draws.push(TwDraw {
                    texture: TwTexture { map, id: id_of(named, draw.texture) },
                    blend: draw.blend.into(),
                    order: i32::try_from(draw.order)?,
                    first_vertex: u32::try_from(first)?,
                    vertex_count: u32::try_from(all_vertices.len() - first)?,
                });
            }
            vertices.fill(all_vertices.into_iter()).and(draws.fill(all_draws.into_iter()))
        })
    })
}

/// Gives the size of a texture in pixels. A texture never changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_texture_get_size(
    texture: TwTexture,
    width: *mut u32,
    height: *mut u32,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (width, height) = unsafe { (Out::new(width, "width")?, Out::new(height, "height")?) };
        with_picture(texture, |picture| {
            width.set(picture.size().width).and(height.set(picture.size().height))
        })
    })
}

/// Gives the pixels of a texture, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_texture_get_pixels(
    texture: TwTexture,
    pixels: *mut TwColor,
    capacity: usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let pixels = unsafe { Buffer::new(pixels, capacity, "pixels") }?;
        with_picture(texture, |picture| pixels.fill_colors(picture.pixels()))
    })
}

/// Draws what a view shows in software, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_render(
    map: TwMap,
    view: *const TwView,
    pixels: *mut TwColor,
    capacity: usize,
) -> TwStatus {
    call(|| {
        // SAFETY: the caller keeps the header's rules for pointers.
        let (view, pixels) =
            unsafe { (input(view, "view")?, Buffer::new(pixels, capacity, "pixels")?) };
        pixels.require(PixelSize::new(view.width, view.height).area())?;
        MAPS.with(map, |OpenMap { world, canvas, .. }| {
            let Canvas { textures, drawer, list, software, .. } = canvas;
            pixels.fill_colors(
                software.render(&frame(world, textures, drawer, list, &view)?)?.pixels(),
            )
        })
    })
}

fn frame<'a>(
    map: &Map,
    textures: &'a Textures,
    drawer: &mut MapDrawer,
    list: &'a mut DrawList,
    view: &TwView,
) -> Outcome<Frame<'a>> {
    let size = PixelSize::new(view.width, view.height);
    drawer.options.time = Duration::try_from_secs_f64(view.seconds)?;
    list.clear();
    drawer.draw(
        map,
        textures,
        &View::centered(size, view.center.into(), view.pixels_per_unit)?,
        list,
    )?;
    Ok(list.frame(textures, size, view.background.into()))
}

fn triangles(quad: &Quad, texture: PixelSize) -> [TwVertex; 6] {
    let (corners, uvs) = (quad.corners(), quad.uvs(texture));
    [0, 1, 2, 0, 2, 3].map(|corner| {
        let ([x, y], [u, v]) = (corners[corner], uvs[corner]);
        TwVertex { x, y, color: quad.tint.into(), u, v }
    })
}

/// Numbers the textures from 1, in the order in which they are first drawn.
fn id_of(named: &mut Vec<TextureId>, texture: TextureId) -> u32 {
    let place = named.iter().position(|&known| known == texture).unwrap_or(named.len());
    named.extend((place == named.len()).then_some(texture));
    place as u32 + 1
}

fn with_picture(texture: TwTexture, body: impl FnOnce(&Picture) -> Outcome) -> Outcome {
    MAPS.with(texture.map, |OpenMap { canvas, .. }| {
        let id = (texture.id as usize).checked_sub(1).and_then(|place| canvas.named.get(place));
        body(canvas.textures[*id.ok_or_else(|| bad_handle("texture"))?].picture())
    })
}

impl From<Blend> for TwBlend {
    fn from(blend: Blend) -> TwBlend {
        match blend {
            Blend::Multiply => TwBlend::TwBlendMultiply,
            Blend::Layer(BlendMode::Add) => TwBlend::TwBlendAdd,
            Blend::Layer(BlendMode::Multiply) => TwBlend::TwBlendMultiply,
            Blend::Layer(BlendMode::Screen) => TwBlend::TwBlendScreen,
            Blend::Layer(BlendMode::Overlay) => TwBlend::TwBlendOverlay,
            Blend::Layer(BlendMode::Darken) => TwBlend::TwBlendDarken,
            Blend::Layer(BlendMode::Lighten) => TwBlend::TwBlendLighten,
            Blend::Layer(BlendMode::ColorDodge) => TwBlend::TwBlendColorDodge,
            Blend::Layer(BlendMode::ColorBurn) => TwBlend::TwBlendColorBurn,
            Blend::Layer(BlendMode::HardLight) => TwBlend::TwBlendHardLight,
            Blend::Layer(BlendMode::SoftLight) => TwBlend::TwBlendSoftLight,
            Blend::Layer(BlendMode::Difference) => TwBlend::TwBlendDifference,
            Blend::Layer(BlendMode::Exclusion) => TwBlend::TwBlendExclusion,
            _ => TwBlend::TwBlendNormal,
        }
    }
}
