//! Reads Aseprite files, which LDtk accepts wherever it accepts an image.

use crate::LoadErrorKind;
use crate::import::{ImportError, Importer};
use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};
use aseprite_loader::binary::{chunk::Chunk, color_depth::ColorDepth, raw_file::parse_raw_file};
use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use image::{ImageFormat, RgbaImage};
use std::io::Cursor;
use tilewright_grid::PixelSize;
use tilewright_store::Image;

/// The flag of a reference layer, which an artist traces over and Aseprite does not export.
/// `aseprite_loader` has a wrong constant for it.
const REFERENCE_LAYER: u16 = 64;

/// Returns the image at `path`. For an Aseprite file that is its first frame, which is embedded in
/// the map as a PNG.
pub(super) fn image(importer: &mut Importer<'_>, path: &str) -> Result<Image, ImportError> {
    let ending = path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    if !matches!(&*ending, "aseprite" | "ase") {
        return importer.image(path);
    }
    let refuse = |cause: &dyn std::fmt::Display| {
        ImportError::new(
            LoadErrorKind::Image,
            format!("{path}: not a readable Aseprite file: {cause}"),
        )
    };
    let bytes = importer.read(path)?;
    let raw = parse_raw_file(&bytes).map_err(|_| refuse(&"it is damaged, or of another kind"))?;
    let chunks = || raw.frames.iter().flat_map(|frame| &frame.chunks);
    let layers = chunks().filter(|chunk| matches!(chunk, Chunk::Layer(_))).count();
    importer.spend_bytes((layers * raw.frames.len()).saturating_mul(size_of::<Chunk<'_>>()))?;
    // `aseprite_loader` cannot draw a tilemap layer, and panics in the other two cases.
    for chunk in chunks() {
        match chunk {
            Chunk::Layer(layer)
                if !matches!(layer.layer_type, LayerType::Normal | LayerType::Group) =>
            {
                return Err(refuse(&"it has a tilemap layer; convert that to a plain layer"));
            }
            Chunk::Layer(layer) if matches!(layer.blend_mode, BlendMode::Unknown(_)) => {
                return Err(refuse(&"a layer has an unknown blend mode"));
            }
            Chunk::Cel(cel) if usize::from(cel.layer_index) >= layers => {
                return Err(refuse(&"a cel lies on a layer that is not there"));
            }
            _ => {}
        }
    }
    let mut sprite = AsepriteFile::load(&bytes).map_err(|error| refuse(&error))?;
    let cels = sprite.frames.first().ok_or_else(|| refuse(&"it has no frame"))?.cels.clone();
    let bytes_of = |(width, height)| usize::from(width) * usize::from(height) * 4;

    // `aseprite_loader` also panics if it meets an unreadable cel while it draws a frame.
    for cel in cels {
        let stored = &sprite.images[cel.image_index];
        let is_raw = sprite.file.header.color_depth == ColorDepth::Rgba && !stored.compressed;
        if is_raw && stored.data.len() != bytes_of(cel.size) {
            return Err(refuse(&"a cel has too few or too many pixels"));
        }
        importer.spend_bytes(bytes_of(cel.size))?;
        let loaded = sprite.load_image(cel.image_index, &mut vec![0; bytes_of(cel.size)]);
        loaded.map_err(|error| refuse(&error))?;
    }
    importer.spend_bytes(bytes_of(sprite.size()))?;
    let size = PixelSize::new(sprite.size().0.into(), sprite.size().1.into());
    let (mut pixels, mut png) = (RgbaImage::new(size.width, size.height), Cursor::new(Vec::new()));
    let shown = shown_layers(&mut sprite);
    sprite.render_frame(0, &mut pixels, &shown).map_err(|error| refuse(&error))?;
    pixels.write_to(&mut png, ImageFormat::Png).map_err(|error| refuse(&error))?;
    Ok(Image::new(path, size).with_embedded(png.into_inner()))
}

/// Selects the layers that Aseprite would export. Also multiplies each layer's opacity by that of
/// its cel in the first frame.
fn shown_layers(sprite: &mut AsepriteFile<'_>) -> LayerSelection {
    for cel in sprite.file.frames[0].cels.iter().flatten() {
        if let Some(layer) = sprite.layers.get_mut(usize::from(cel.layer_index)) {
            layer.opacity = (u16::from(layer.opacity) * u16::from(cel.opacity) / 255) as u8;
        }
    }
    // A group's layers come right after the group, one level deeper.
    let mut hidden_from = None;
    let shown = sprite.file.layers.iter().map(|layer| {
        let is_shown =
            layer.flags.contains(LayerFlags::VISIBLE) && layer.flags.bits() & REFERENCE_LAYER == 0;
        let outer = hidden_from.filter(|&level| layer.child_level > level);
        hidden_from = outer.or((!is_shown).then_some(layer.child_level));
        hidden_from.is_none()
    });
    LayerSelection::Mask(shown.collect())
}
