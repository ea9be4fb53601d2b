use std::sync::Arc;
use tilewright_grid::{PixelRect, PixelSize, Rgba};

/// A picture that a map refers to. The map holds no pixels: they are a texture of the same name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// The path, followed by the colour key if there is one.
    name: Arc<str>,
    path_length: usize,
    size: PixelSize,
    color_key: Option<Rgba>,
    embedded: Option<Arc<[u8]>>,
}

impl Image {
    /// The image file at `path`, which has this size.
    pub fn new(path: &str, size: PixelSize) -> Image {
        Image { name: path.into(), path_length: path.len(), size, color_key: None, embedded: None }
    }

    /// This image with the pixels of one colour transparent.
    pub fn with_color_key(self, key: Rgba) -> Image {
        let name = format!("{}#{:02x}{:02x}{:02x}", self.path(), key.r, key.g, key.b).into();
        Image { name, color_key: Some(key), ..self }
    }

    /// This image with the bytes of its file, for an image that is embedded in a map. Its path then
    /// only has to differ from those of all other images.
    pub fn with_embedded(self, bytes: impl Into<Arc<[u8]>>) -> Image {
        Image { embedded: Some(bytes.into()), ..self }
    }

    /// The name of its texture: the path, and `#rrggbb` if it has a colour key.
    #[inline]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the file is.
    pub fn path(&self) -> &str {
        &self.name[..self.path_length]
    }

    /// The size that the picture must have.
    #[inline]
    pub fn size(&self) -> PixelSize {
        self.size
    }

    /// The colour that stands for transparent.
    pub fn color_key(&self) -> Option<Rgba> {
        self.color_key
    }

    /// The bytes of its file, if it lies inside the map.
    pub fn embedded(&self) -> Option<&[u8]> {
        self.embedded.as_deref()
    }

    /// The part of the image that `rect` covers, or `None` if it covers nothing.
    pub fn part(&self, rect: PixelRect) -> Option<ImagePart> {
        let width = rect.width.min(self.size.width.saturating_sub(rect.x));
        let height = rect.height.min(self.size.height.saturating_sub(rect.y));
        let rect = PixelRect { width, height, ..rect };
        (width > 0 && height > 0).then(|| ImagePart { image: self.clone(), rect })
    }
}

/// A rectangle of an image, from [`Image::part`]. It is inside the image and not empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImagePart {
    pub(crate) image: Image,
    pub(crate) rect: PixelRect,
}

impl ImagePart {
    /// The whole image.
    #[inline]
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The rectangle.
    #[inline]
    pub fn rect(&self) -> PixelRect {
        self.rect
    }
}
