use crate::render::{
    Backend, CpuBackend, DrawList, MapDrawer, Picture, RenderError, Textures, View,
};
use crate::store::Map;
use std::{io, path::Path};

/// Draws a whole map into a picture, at one pixel for each map pixel and without parallax. The
/// background is the map's background colour, or transparent if it has none.
pub fn picture(map: &Map, textures: &Textures) -> Result<Picture, RenderError> {
    let (view, mut list) = (View::of_map(map)?, DrawList::new());
    let (mut drawer, mut backend) = (MapDrawer::new(), CpuBackend::new());
    drawer.options.parallax = false;
    drawer.draw(map, textures, &view, &mut list)?;
    let frame = list.frame(textures, view.size(), map.info().background.unwrap_or_default());
    backend.render(&frame)?;
    Ok(backend.into_picture())
}

/// Saves a picture as a PNG file. An existing file is replaced atomically, and an error's message
/// names the file.
pub fn save_png(picture: &Picture, path: impl AsRef<Path>) -> io::Result<()> {
    let path = path.as_ref();
    crate::format::replace_file(path, |out| picture.write_png(out))
        .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
}
