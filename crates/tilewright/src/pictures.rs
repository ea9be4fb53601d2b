use crate::render::{
    Backend, CpuBackend, DrawError, DrawList, MapDrawer, Picture, Textures, View, ViewError,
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
    /// An image is missing.
    #[error(transparent)]
    Draw(#[from] DrawError),
}

/// A picture of a whole map, at one pixel for each map pixel and without parallax, on the map's
/// background colour or else a transparent one.
pub fn picture(map: &Map, textures: &Textures) -> Result<Picture, PictureError> {
    let (view, mut list) = (View::of_map(map)?, DrawList::new());
    let (mut drawer, mut backend) = (MapDrawer::new(), CpuBackend::new());
    drawer.options.parallax = false;
    drawer.draw(map, textures, &view, &mut list)?;
    let frame = list.frame(textures, view.size(), map.info().background.unwrap_or_default());
    backend.render(&frame).map_err(ViewError::from)?;
    Ok(backend.into_picture())
}

/// Saves a picture as a PNG file, which is replaced in one step. An error names the file.
pub fn save_png(picture: &Picture, path: impl AsRef<Path>) -> io::Result<()> {
    let path = path.as_ref();
    crate::format::replace_file(path, |out| picture.write_png(out))
        .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
}
