//! Brings the pieces of every map and camera up to date.

use super::cameras::{ShownBy, seen_by, view_of};
use super::depth::{Depth, Depths, just_above};
use super::material::{Style, TileMaterial, image_of};
use super::meshes::{MeshKey, mesh_of, visit_shapes};
use super::overlays::Overlay;
use super::pieces::{Owner, PieceAssets, Pieces};
use super::{Lamp, TilemapLight, TilemapLiquid};
use crate::Tilemap;
use crate::commit::Failures;
use crate::space::{from_bevy, local_scale, to_bevy};
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::math::DVec2;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use std::sync::Arc;
use tilewright::grid::PixelRect;
use tilewright::prelude::{
    Blend, CellRect, DrawList, LightSource, MapDrawer, PixelSize, Rgba, Sampler, Textures, View,
};
use tilewright::render::{Draw, Quad, TextureId};

#[derive(QueryData)]
pub(super) struct MapParts {
    entity: Entity,
    map: &'static Tilemap,
    transform: &'static GlobalTransform,
    layers: Option<&'static RenderLayers>,
    light: Option<&'static TilemapLight>,
    liquid: Option<&'static TilemapLiquid>,
}

/// The rest of the world, as far as drawing depends on it.
#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    cameras: Query<'w, 's, CameraParts, (With<Camera2d>, Without<ShownBy>)>,
    lamps: Query<
        'w,
        's,
        (&'static Lamp, &'static GlobalTransform, &'static InheritedVisibility),
        Without<ShownBy>,
    >,
    time: Res<'w, Time>,
    device: Option<Res<'w, RenderDevice>>,
}

type CameraParts =
    (Entity, &'static Camera, &'static GlobalTransform, Option<&'static RenderLayers>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pair {
    map: Entity,
    camera: Entity,
}

/// What is kept of one map for one camera.
#[derive(Default)]
struct Shown {
    drawer: MapDrawer,
    list: DrawList,
    pieces: Pieces,
    light: Overlay,
    liquid: Overlay,
    is_in_use: bool,
}

/// The materials of one file's images, which all maps from that file share.
struct Uploaded {
    textures: Arc<Textures>,
    materials: HashMap<(TextureId, Style), Handle<TileMaterial>>,
}

#[derive(Default)]
pub(super) struct Cache {
    shown: HashMap<Pair, Shown>,
    uploaded: Vec<Uploaded>,
}

pub(super) fn draw_maps(
    maps: Query<MapParts, Without<ShownBy>>,
    surroundings: Surroundings,
    mut assets: PieceAssets,
    mut depths: ResMut<Depths>,
    mut cache: Local<Cache>,
    mut failures: Failures,
) {
    let (Cache { shown, uploaded }, usual_layers) = (&mut *cache, RenderLayers::default());
    uploaded.retain(|it| maps.iter().any(|parts| Arc::ptr_eq(&parts.map.textures, &it.textures)));
    depths.clear();
    for parts in &maps {
        let (layers, space) =
            (parts.layers.unwrap_or(&usual_layers), parts.map.space(parts.transform));
        let cameras = surroundings
            .cameras
            .iter()
            .filter(|(.., own)| own.unwrap_or(&usual_layers).intersects(layers));
        let areas = cameras.filter_map(|(entity, camera, transform, _)| {
            Some((entity, seen_by(camera, transform)?))
        });
        // A map that is scaled to nothing has no view.
        let views: Vec<_> = areas
            .filter_map(|(camera, area)| Some((camera, view_of(parts.map, &space, area).ok()?)))
            .collect();
        let Some(seen) = views.iter().map(|(_, view)| view.bounds()).reduce(|a, b| a.union(b))
        else {
            continue;
        };
        let depth =
            &*depths.entry(parts.entity).or_insert(Depth::new(parts.map, seen.min.y..seen.max.y));
        let uploaded = uploaded_of(uploaded, &parts.map.textures);
        for (camera, view) in views {
            let owner = Owner { map: parts.entity, camera, transform: parts.transform, layers };
            let scene = Scene {
                map: parts.map,
                light: parts.light,
                liquid: parts.liquid,
                surroundings: &surroundings,
                owner,
                view,
                depth,
            };
            let shown = shown.entry(Pair { map: parts.entity, camera }).or_default();
            shown.is_in_use = true;
            let outcomes = [
                scene.draw_layers(shown, uploaded, &mut assets),
                scene.draw_liquid(shown, &mut assets),
                scene.draw_light(shown, &mut assets),
            ];
            outcomes
                .into_iter()
                .filter_map(Result::err)
                .for_each(|error| failures.report(parts.entity, error));
        }
    }
    shown.retain(|_, shown| {
        shown.pieces.end_frame(&mut assets.commands);
        std::mem::take(&mut shown.is_in_use)
    });
}

fn uploaded_of<'a>(all: &'a mut Vec<Uploaded>, textures: &Arc<Textures>) -> &'a mut Uploaded {
    let place =
        all.iter().position(|it| Arc::ptr_eq(&it.textures, textures)).unwrap_or_else(|| {
            all.push(Uploaded { textures: textures.clone(), materials: HashMap::new() });
            all.len() - 1
        });
    &mut all[place]
}

/// One map, as one camera sees it in this frame.
struct Scene<'a, 'w, 's> {
    map: &'a Tilemap,
    light: Option<&'a TilemapLight>,
    liquid: Option<&'a TilemapLiquid>,
    surroundings: &'a Surroundings<'w, 's>,
    owner: Owner<'a>,
    view: View,
    depth: &'a Depth,
}

impl Scene<'_, '_, '_> {
    fn draw_layers(
        &self,
        shown: &mut Shown,
        uploaded: &mut Uploaded,
        assets: &mut PieceAssets<'_, '_>,
    ) -> Result {
        let (Shown { drawer, list, pieces, .. }, map, view) = (shown, self.map, &self.view);
        (drawer.options.time, drawer.options.whole_chunks) =
            (self.surroundings.time.elapsed(), true);
        list.clear();
        drawer.draw(map, &map.textures, view, list)?;
        let in_units = |pixels: DVec2| to_bevy(view.to_world(from_bevy(pixels)));
        let units_per_pixel = to_bevy(view.bounds().size()) / to_bevy(view.size().into());
        let mut least_z = f32::MIN;
        for draw in list.frame(&map.textures, view.size(), Rgba::TRANSPARENT).draws() {
            let material = self.material_of(&draw, uploaded, assets)?;
            let z = self
                .depth
                .z(draw.order, draw.foot.map(|row| in_units(DVec2::new(0.0, row)).y))
                .max(least_z);
            least_z = just_above(z, self.owner.transform.translation().z);
            visit_shapes(&draw, |shape| {
                let transform = self.place(in_units(shape.start), shape.scale * units_per_pixel, z);
                pieces.show(assets, self.owner, (shape.key, shape.make), &material, transform);
            });
        }
        Ok(())
    }

    fn material_of(
        &self,
        draw: &Draw<'_>,
        uploaded: &mut Uploaded,
        assets: &mut PieceAssets<'_, '_>,
    ) -> Result<Handle<TileMaterial>> {
        let style = Style { blend: draw.blend, sampler: draw.sampler };
        if let Some(material) = uploaded.materials.get(&(draw.texture, style)) {
            return Ok(material.clone());
        }
        let picture = uploaded.textures[draw.texture].picture();
        let limit = self
            .surroundings
            .device
            .as_ref()
            .map_or(u16::MAX.into(), |it| it.limits().max_texture_dimension_2d);
        if picture.size().width.max(picture.size().height) > limit {
            return Err(format!(
                "an image has {} pixels, but this GPU takes {limit} a side",
                picture.size()
            )
            .into());
        }
        let image = assets.images.add(image_of(picture.size(), picture.pixels()));
        Ok(uploaded
            .materials
            .entry((draw.texture, style))
            .or_insert(assets.materials.add(TileMaterial { image, style }))
            .clone())
    }

    fn draw_liquid(&self, shown: &mut Shown, assets: &mut PieceAssets<'_, '_>) -> Result {
        let (Some(liquid), Some(cells)) = (self.liquid, self.cells_in_view()) else {
            return Ok(());
        };
        let mut colors = liquid.colors;
        // From far away a cell needs fewer pixels, and a large picture would be slow.
        colors.resolution =
            colors.resolution.min((2048 / cells.width().max(cells.height())).max(1));
        let size = self.map.compute_liquid(cells, &colors, &mut shown.liquid.pixels)?;
        let material = shown.liquid.upload(
            assets,
            size,
            Style { blend: Blend::Alpha, sampler: Sampler::Nearest },
        );
        self.stretch(&mut shown.pieces, assets, &material, (size, cells), liquid.z);
        Ok(())
    }

    fn draw_light(&self, shown: &mut Shown, assets: &mut PieceAssets<'_, '_>) -> Result {
        let (Some(light), Some(cells)) = (self.light, self.cells_in_view()) else { return Ok(()) };
        let (mut lighting, space) = (light.lighting.clone(), self.map.space(self.owner.transform));
        for (lamp, transform, _) in
            self.surroundings.lamps.iter().filter(|(.., visibility)| visibility.get())
        {
            let cell = space.cell_at(transform.translation().xy());
            lighting.sources.extend(cell.map(|cell| LightSource::new(cell, lamp.color)));
        }
        let size = self.map.compute_light(cells, &lighting, &mut shown.light.pixels)?;
        let material = shown.light.upload(
            assets,
            size,
            Style { blend: Blend::Multiply, sampler: Sampler::Linear },
        );
        self.stretch(&mut shown.pieces, assets, &material, (size, cells), light.z);
        Ok(())
    }

    /// One more cell all round lets the light blend at the edge of the screen.
    fn cells_in_view(&self) -> Option<CellRect> {
        let map = self.map;
        let cells = map.cells_in(self.view.bounds()).grown(1).intersection(map.extent().rect());
        (map.is_enabled() && !cells.is_empty()).then_some(cells)
    }

    /// Shows a picture of some cells over them.
    fn stretch(
        &self,
        pieces: &mut Pieces,
        assets: &mut PieceAssets<'_, '_>,
        material: &Handle<TileMaterial>,
        (size, cells): (PixelSize, CellRect),
        z: f32,
    ) {
        let source = PixelRect::new(0, 0, size);
        let quad = Quad {
            origin: [0.0; 2],
            right: [1.0, 0.0],
            down: [0.0, 1.0],
            source,
            tint: Rgba::WHITE,
        };
        let area = self.map.bounds_of(cells);
        let transform = self.place(to_bevy(area.min), to_bevy(area.size()), z);
        pieces.show(
            assets,
            self.owner,
            (MeshKey::Overlay(size), &|| mesh_of([quad].into_iter())),
            material,
            transform,
        );
    }

    /// The transform of a mesh whose start and whose own unit are given in the map's units.
    fn place(&self, start: DVec2, unit: DVec2, z: f32) -> Transform {
        let scale = local_scale(self.map);
        Transform::from_translation((start * scale).as_vec2().extend(z))
            .with_scale((unit * scale.abs()).as_vec2().extend(1.0))
    }
}
