//! Creates maps, scenes and projects, and checks the sizes and layers that a map's format allows.

use super::{file_error, listing, name_of};
use crate::Outcome;
use serde_json::json;
use std::fs;
use std::path::Path;
use tilewright::format::{self, Document, Folder, Format};
use tilewright::grid::Orientation;
use tilewright::prelude::*;
use tilewright::store::{Gutters, Image};

const MAX_SIDE: u32 = 4096;
const MAX_CELLS: u64 = 1 << 22;
const MAX_NATIVE_LAYERS: usize = 8;

/// The settings of a new map.
#[derive(Clone, Copy)]
pub(crate) struct MapPlan {
    pub(crate) tile: PixelSize,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) cell_size: f64,
}

/// Checks a size against the limits of the native format. They apply to every format, so that a
/// typing mistake cannot fill the disk.
pub(crate) fn check_size(width: u32, height: u32) -> Outcome {
    let cells = u64::from(width) * u64::from(height);
    if cells == 0 || cells > MAX_CELLS || width.max(height) > MAX_SIDE {
        return Err(format!(
            "found {width} x {height} cells, but a side is 1 to {MAX_SIDE}, with at most \
             {MAX_CELLS} cells in all"
        )
        .into());
    }
    Ok(())
}

pub(crate) fn check_new_layer(map: &Map, format: Format, name: &str) -> Outcome {
    let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_');
    let is_native = format == Format::Native;
    if is_native && map.layers().len() >= MAX_NATIVE_LAYERS {
        Err("a native map has at most six layers besides ground and solid".into())
    } else if name.is_empty() {
        Err("a layer needs a name".into())
    } else if map.layer_id(name).is_ok() {
        Err(format!("there is a layer named {name:?} already").into())
    } else if is_native && (name.len() > 32 || !name.bytes().all(is_plain)) {
        Err("a native map's layer is named with 1 to 32 of a-z, 0-9 and _".into())
    } else {
        Ok(())
    }
}

impl MapPlan {
    /// Writes an empty map with the layers `ground` and `solid`. A native map's atlas is copied
    /// into its `images` folder, unless it is there.
    pub(crate) fn create(self, path: &Path, atlas: &Path, atlas_size: PixelSize) -> Outcome {
        let (format, MapPlan { tile, width, height, cell_size }) = (Format::of(path)?, self);
        check_size(width, height)?;
        if path.exists() {
            return Err(file_error(path, "the file exists already"));
        }
        format::check_save_name(path)?;
        let cut = |name: &str| Atlas::cut(Image::new(name, atlas_size), tile, Gutters::default());
        let whole = cut(&std::path::absolute(atlas)?.to_string_lossy())?;
        let (layout, atlas) = if format == Format::Native {
            if PixelSize::new(whole.columns() * tile.width, whole.rows() * tile.height)
                != atlas_size
            {
                return Err(format!(
                    "tiles of {tile} do not exactly fill an image of {atlas_size}"
                )
                .into());
            }
            let layout = Layout::orthogonal(cell_size)?;
            create_folder_of(path)?;
            (layout, cut(&import_image(atlas, &Folder::images_of(path))?)?)
        } else {
            create_folder_of(path)?;
            (Layout::new(Orientation::Orthogonal, tile)?, whole)
        };
        let map = Map::builder(Extent::Bounded(CellRect::new(CellPos::default(), width, height)?))
            .layout(layout)
            .tileset(atlas)
            .layer(Layer::new("ground").with_role(Role::Backdrop).with_sorting_order(-1))
            .layer(Layer::new("solid").with_role(Role::Colliding));
        Ok(format::save(
            path,
            &Document::new(map.build()?, Default::default()),
            &Default::default(),
        )
        .map(drop)?)
    }
}

/// Returns an image's name inside `images`, and copies it there first if it is elsewhere.
fn import_image(image: &Path, images: &Folder) -> Outcome<String> {
    match listing::resource_name(images, image) {
        Some(name) => Ok(name),
        None => copy_image(image, &images.path().join(name_of(image))).map(|()| name_of(image)),
    }
}

/// Copies an image. It fails instead of replacing a different image with the same name.
fn copy_image(from: &Path, to: &Path) -> Outcome {
    let bytes = format::read_bytes(from).map_err(|error| file_error(from, error))?;
    match format::read_bytes(to) {
        Ok(there) if there == bytes => Ok(()),
        Ok(_) => Err(file_error(to, "the atlas belongs here, but another image has its name")),
        Err(_) => write(to, &bytes),
    }
}

/// Writes the smallest project that `tilewright run` can play, with a sky-blue background. An
/// existing scene or `rendering.config` is kept.
pub(crate) fn create_project(root: &Path) -> Outcome {
    let scene = root.join("scenes").join("main.scene");
    if !scene.exists() {
        create_scene(&scene)?;
    }
    let rendering = root.join("rendering.config");
    if !rendering.exists() {
        write(
            &rendering,
            b"{\"clear_color_r\": 124, \"clear_color_g\": 178, \"clear_color_b\": 232}\n",
        )?;
    }
    let name = name_of(&std::path::absolute(root)?);
    let (id, title) = (json!(tilewright_player::new_game_id(&name)), json!(name));
    let config = format!(
        "{{\"version\": 1, \"game_id\": {id}, \"game_title\": {title}, \"initial_scene\": \"main\"}}\n"
    );
    write(&root.join("game.config"), config.as_bytes())
}

pub(crate) fn create_scene(path: &Path) -> Outcome {
    write(path, b"{\n  \"actors\": [\n  ]\n}\n")
}

fn write(path: &Path, bytes: &[u8]) -> Outcome {
    create_folder_of(path)?;
    format::replace_file(path, |out| out.write_all(bytes)).map_err(|error| file_error(path, error))
}

fn create_folder_of(file: &Path) -> Outcome {
    let Some(folder) = file.parent() else { return Ok(()) };
    fs::create_dir_all(folder).map_err(|error| file_error(folder, error))
}
