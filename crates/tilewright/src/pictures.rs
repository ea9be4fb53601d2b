use crate::grid::Rgba;
use crate::render::{
    AtlasMismatch, Backend, CpuBackend, DrawList, MapDrawer, Picture, Textures, View, ViewError,
};
use crate::store::Map;
use std::{io, path::Path};

/// Why a map could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// The picture would be too large.
    #[error(transparent)]
    View(#[from] ViewError),
    /// An atlas is missing.
    #[error(transparent)]
    Atlas(#[from] AtlasMismatch),
}

/// A picture of a whole map, at one pixel for each pixel of its atlas, on a transparent background.
pub fn picture(map: &Map, textures: &Textures) -> Result<Picture, PictureError> {
    let (view, mut list) = (View::of_map(map)?, DrawList::new());
    MapDrawer::new().draw(map, textures, &view, &mut list)?;
    let frame = list.frame(textures, view.size(), Rgba::TRANSPARENT);
    Ok(CpuBackend::new().render(&frame).map_err(ViewError::from)?.clone())
}

/// Saves a picture as a PNG file, which is replaced in one step. An error names the file.
pub fn save_png(picture: &Picture, path: impl AsRef<Path>) -> io::Result<()> {
    let path = path.as_ref();
    crate::format::replace_file(path, |out| picture.write_png(out))
        .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
}
