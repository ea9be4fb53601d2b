//! The native format through serde_json's derives, and its rules checked one after another.

use crate::scenes::Scene;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};
use std::collections::{HashMap, HashSet};
use std::fmt;

/// A map file, field for field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the fields are the format's")]
pub struct File {
    pub version: u32,
    pub width: u32,
    pub height: u32,
    pub cell_size: f64,
    pub atlas: Atlas,
    pub layers: Layers,
    #[serde(default)]
    pub autotile: Autotile,
}

/// The `atlas` object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the fields are the format's")]
pub struct Atlas {
    pub image: String,
    pub columns: u32,
    pub rows: u32,
    pub tile_width_px: u32,
    pub tile_height_px: u32,
}

/// The `layers` object, in file order and with any duplicates.
#[derive(Clone, Debug, PartialEq)]
pub struct Layers(pub Vec<(String, Layer)>);

/// One layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the fields are the format's")]
pub struct Layer {
    pub sorting_order: i32,
    pub cells: Vec<u32>,
}

/// The `autotile` object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the fields are the format's")]
pub struct Autotile {
    #[serde(default)]
    pub frame_on_load: bool,
    pub terrains: Vec<Terrain>,
}

/// One terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(missing_docs, reason = "the fields are the format's")]
pub struct Terrain {
    pub name: String,
    #[serde(default = "any")]
    pub connect: String,
    pub frames: Vec<Vec<u32>>,
}

fn any() -> String {
    "any".to_owned()
}

impl File {
    /// A map of two scenes, on an atlas of 8x8 tiles of 16 pixels.
    pub fn of_scenes(ground: &Scene, solid: &Scene) -> File {
        let layer = |name: &str, sorting_order, scene: &Scene| {
            (
                name.to_owned(),
                Layer { sorting_order, cells: scene.tiles.iter().map(|tile| tile.id()).collect() },
            )
        };
        File {
            version: 1,
            width: solid.rect.width(),
            height: solid.rect.height(),
            cell_size: 1.0,
            atlas: Atlas {
                image: "tiles.png".into(),
                columns: 8,
                rows: 8,
                tile_width_px: 16,
                tile_height_px: 16,
            },
            layers: Layers(vec![layer("ground", -100, ground), layer("solid", 0, solid)]),
            autotile: Autotile::default(),
        }
    }

    /// The file that `bytes` hold, if it obeys every rule but the one on the image's real size.
    pub fn read(bytes: &[u8]) -> Option<File> {
        let file: File = serde_json::from_slice(bytes).ok()?;
        // The derives also take an array in place of an object.
        let tree: serde_json::Value = serde_json::from_slice(bytes).ok()?;
        let terrains = tree["autotile"]["terrains"].as_array().into_iter().flatten();
        let layers = tree["layers"].as_object()?.values();
        let mut objects =
            layers.chain(terrains).chain([&tree["atlas"]]).chain(tree.get("autotile"));
        (objects.all(|value| value.is_object()) && file.obeys_the_rules()).then_some(file)
    }

    fn obeys_the_rules(&self) -> bool {
        let Atlas { image, columns, rows, tile_width_px, tile_height_px } = &self.atlas;
        let product = |a: &u32, b: &u32| u64::from(*a) * u64::from(*b);
        let (cells, tiles) = (product(&self.width, &self.height), product(columns, rows));
        let floats = [
            self.cell_size,
            self.cell_size * f64::from(self.width.max(self.height)),
            self.cell_size * 100.0 / f64::from(*tile_width_px),
            self.cell_size * 100.0 / f64::from(*tile_height_px),
        ];
        let sizes = [self.width, self.height].iter().all(|side| (1..=4096).contains(side))
            && cells <= 4_194_304
            && [product(columns, tile_width_px), product(rows, tile_height_px)]
                .iter()
                .all(|side| (1..=16_384).contains(side))
            && tiles < 1 << 28
            && floats.iter().all(|&value| value > 0.0 && (value as f32).is_normal());
        let path = !image.is_empty()
            && !image.starts_with(['/', '\\'])
            && !image.contains('\0')
            && image.as_bytes().get(1) != Some(&b':')
            && !image.split(['/', '\\']).any(|part| part == "..");

        let mut names = HashSet::new();
        let layers = self.layers.0.iter().all(|(name, layer)| {
            names.insert(name.as_str())
                && (1..=32).contains(&name.len())
                && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_')
                && layer.cells.len() as u64 == cells
                && layer.cells.iter().all(|&id| u64::from(id) <= tiles)
        }) && names.len() <= 8
            && names.contains("ground")
            && names.contains("solid");

        let (mut names, mut owners) = (HashSet::from([""]), HashMap::new());
        let terrains = self.autotile.terrains.iter().all(|Terrain { name, connect, frames }| {
            let mut is_own = |&id: &u32| {
                (1..=tiles).contains(&id.into()) && *owners.entry(id).or_insert(name) == name
            };
            names.insert(name)
                && (connect == "any" || connect == "same")
                && frames.len() == 16
                && frames.iter().all(|ids| !ids.is_empty() && ids.iter().all(&mut is_own))
        });
        self.version == 1 && sizes && path && layers && terrains
    }
}

impl Serialize for Layers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, layer)| (name, layer)))
    }
}

impl<'de> Deserialize<'de> for Layers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Layers(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Layers {
    type Value = Layers;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of layers")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Layers, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
