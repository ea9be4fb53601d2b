use crate::exec::run_script;
use crate::map_file::Loading;
use crate::{Outcome, progress};
use std::path::PathBuf;
use tilewright::format::Format;
use tilewright::prelude::*;
use tilewright::render::RenderError;
use tilewright_runtime::ScriptLimits;
use tilewright_runtime::{BackendName, png_path};

#[derive(clap::Args)]
pub(crate) struct Render {
    /// The map
    file: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png", value_parser = png_path)]
    output: PathBuf,
    /// The part to draw, in map pixels [default: the whole map]
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, value_parser = parse_region)]
    view: Option<Region>,
    /// Output pixels for each map pixel
    #[arg(long, value_name = "F", default_value_t = 1.0, allow_hyphen_values = true, value_parser = parse_scale)]
    scale: f64,
    /// Draw no object layers, image layers or background colour
    #[arg(long)]
    tiles_only: bool,
    /// Run this script against the map first, as `exec` does, and commit its edits
    #[arg(long, value_name = "FILE.lua")]
    script: Option<PathBuf>,
    /// What draws
    #[arg(long, value_enum, default_value_t)]
    backend: BackendName,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    limits: ScriptLimits,
}

/// A rectangle in map pixels.
#[derive(Clone, Copy)]
struct Region {
    corner: Vec2,
    size: Vec2,
}

impl Region {
    fn view(self, map: &Map, scale: f64) -> Result<View, String> {
        let [width, height] = [self.size.x, self.size.y].map(|side| (side * scale).round());
        let brief = |side: f64| if side < 1e12 { side.to_string() } else { format!("{side:e}") };
        let size = PixelSize::new(width as u32, height as u32);
        View::of_map_pixels(map, self.corner, size, scale).map_err(|error| match error {
            // The error's own message would show the size after the cast to `u32`, which saturates.
            RenderError::Size(_) => format!(
                "a picture of {}x{} pixels is not possible: \
                 a side is 1 to {}, with at most {} pixels in all",
                brief(width),
                brief(height),
                Picture::MAX_SIDE,
                Picture::MAX_AREA
            ),
            other => other.to_string(),
        })
    }
}

fn parse_region(text: &str) -> Result<Region, &'static str> {
    let number = |part: &str| part.trim().parse().ok().filter(|number: &f64| number.is_finite());
    match text.split(',').map(number).collect::<Vec<_>>()[..] {
        [Some(x), Some(y), Some(width), Some(height)] if width > 0.0 && height > 0.0 => {
            Ok(Region { corner: Vec2::new(x, y), size: Vec2::new(width, height) })
        }
        _ => Err("expected four numbers such as -16,0,320,240, the last two above zero"),
    }
}

fn parse_scale(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|scale: &f64| scale.is_normal() && *scale > 0.0)
        .ok_or("expected a number above zero")
}

impl Render {
    pub(crate) fn run(self) -> Outcome {
        let mut textures = Textures::new();
        let document = self.loading.open(&self.file, &mut textures)?;
        let map = match &self.script {
            Some(script) => Map::clone(&*run_script(
                &document,
                &self.file,
                &self.loading,
                script,
                &self.limits.options(),
            )?),
            None => document.map,
        };
        let region = self.view.unwrap_or_else(|| {
            let pixels =
                if self.tiles_only { View::tile_pixels(&map) } else { View::map_pixels(&map) };
            Region { corner: pixels.min, size: pixels.size() }
        });
        let view = region.view(&map, self.scale).map_err(|cause| {
            format!("{}: {cause}; choose another --view or --scale", self.file.display())
        })?;

        let (mut drawer, mut list) = (MapDrawer::new(), DrawList::new());
        (drawer.options.scenery, drawer.options.parallax) = (!self.tiles_only, false);
        drawer
            .draw(&map, &textures, &view, &mut list)
            .map_err(|cause| format!("{}: {cause}", self.file.display()))?;
        let background = map.info().background.filter(|_| !self.tiles_only);
        let frame = list.frame(&textures, view.size(), background.unwrap_or_default());
        let mut picture =
            progress::show("Drawing", &self.file, || self.backend.open()?.into_picture(&frame))?;
        if matches!(Format::of(&self.file)?, Format::Tmx | Format::Tmj | Format::World) {
            picture.round_like_tiled();
        }
        Ok(progress::show("Writing", &self.output, || {
            tilewright::save_png(&picture, &self.output)
        })?)
    }
}
