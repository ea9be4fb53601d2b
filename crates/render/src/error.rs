use crate::Picture;
use crate::limits::MAX_REPEATS;
use tilewright_grid::{PixelSize, Vec2};

/// Why a picture, a view or a draw is not possible.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// A picture or a view has no pixels, or is larger than [`Picture::MAX_SIDE`] or
    /// [`Picture::MAX_AREA`] allows.
    #[error("a picture of {0} pixels is not possible: a side is 1 to {side} pixels, with at most {area} in all", side = Picture::MAX_SIDE, area = Picture::MAX_AREA)]
    Size(PixelSize),
    /// The number of pixels given for a picture is not its width times its height.
    #[error("{1} pixels do not make a picture of {0}")]
    PixelCount(PixelSize, usize),
    /// A view's scale is not a positive, finite number.
    #[error("a view's scale must be finite and above zero, found {0:?}")]
    Scale(f64),
    /// A view's position is not finite.
    #[error("a view's position must be finite, found ({:?}, {:?})", .0.x, .0.y)]
    Position(Vec2),
    /// An image that the map uses is missing from the textures, or its texture has the wrong size.
    #[error("image {image:?} must be a texture of {expected} pixels, found {}", found.map_or("none".into(), |size| size.to_string()))]
    #[non_exhaustive]
    Texture {
        /// The image's name.
        image: String,
        /// The size that the map expects the image to have.
        expected: PixelSize,
        /// The size of the texture, if there is one.
        found: Option<PixelSize>,
    },
    /// The image layer with this name would repeat its image too many times in the view.
    #[error("image layer {0:?} repeats more than {max} times in this view", max = MAX_REPEATS)]
    Repeats(String),
    /// The bytes given to [`Picture::decode`] are not a readable PNG, BMP, JPEG or GIF file.
    #[error("not a readable PNG, BMP, JPEG or GIF image: {0}")]
    Image(#[source] Box<dyn std::error::Error + Send + Sync>),
    /// There is not enough memory to decode an image of this size.
    #[error("there is not enough memory for an image of {0} pixels")]
    Memory(PixelSize),
}

impl From<image::ImageError> for RenderError {
    fn from(error: image::ImageError) -> RenderError {
        RenderError::Image(error.into())
    }
}
