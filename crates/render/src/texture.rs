use crate::{Picture, RenderError};
use rustc_hash::FxHashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use tilewright_grid::{PixelSize, Rgba};
use tilewright_store::BlendMode;

/// Identifies the contents of a texture or a batch. No version is issued twice in a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version(u64);

impl Version {
    pub(crate) fn next() -> Version {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        Version(ISSUED.fetch_add(1, Ordering::Relaxed))
    }
}

/// How a texture is read between the centres of its texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Sampler {
    /// The texel under the pixel's centre.
    #[default]
    Nearest,
    /// A mix of the four nearest texels, none of them outside the quad's source rectangle.
    Linear,
}

/// How a draw combines with what is under it. Blending works on sRGB values as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// The draw covers what is under it, as far as its alpha says.
    #[default]
    Alpha,
    /// The draw multiplies the colour under it, as strongly as its alpha says, and leaves the alpha
    /// under it unchanged.
    Multiply,
    /// The draw blends like a layer with this mode, which is never [`BlendMode::Normal`].
    Layer(BlendMode),
}

impl From<BlendMode> for Blend {
    fn from(mode: BlendMode) -> Blend {
        if mode == BlendMode::Normal { Blend::Alpha } else { Blend::Layer(mode) }
    }
}

/// Identifies a texture in its [`Textures`]. It stays valid for as long as they live.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TextureId(usize);

impl TextureId {
    /// One white texel, which all [`Textures`] have. A tint makes it any colour.
    pub const WHITE: TextureId = TextureId(0);
}

/// A picture, and how sprites show it.
#[derive(Clone, Debug)]
pub struct Texture {
    picture: Picture,
    pub(crate) sampler: Sampler,
    pub(crate) blend: Blend,
    version: Version,
}

impl Texture {
    /// The pixels.
    #[inline]
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The version of the pixels, which changes whenever they may have changed.
    #[inline]
    pub fn version(&self) -> Version {
        self.version
    }
}

/// Why [`Textures::update`] failed and left the image unchanged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum UpdateError<E> {
    /// The `fill` function returned this error.
    #[error(transparent)]
    Fill(E),
    /// The pixels that `fill` wrote do not make a picture of the size that it returned.
    #[error(transparent)]
    Size(#[from] RenderError),
}

/// Named pictures: a map's images under their [`tilewright_store::Image::name`], sprites, and
/// dynamic images that are rewritten while a game runs. Index it with a [`TextureId`].
#[derive(Clone, Debug)]
pub struct Textures {
    ids: FxHashMap<String, TextureId>,
    textures: Vec<Texture>,
    /// The buffer that the next update writes to, so that a failed one leaves no trace.
    spare: Vec<Rgba>,
}

impl Default for Textures {
    fn default() -> Textures {
        let mut picture = Picture::default();
        picture.pixels_mut().fill(Rgba::WHITE);
        let (ids, spare, sampler, blend) = Default::default();
        let white = Texture { picture, sampler, blend, version: Version::next() };
        Textures { ids, textures: vec![white], spare }
    }
}

impl Textures {
    /// Creates a set that holds only [`TextureId::WHITE`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds the id of the texture with this name.
    #[inline]
    pub fn id(&self, name: &str) -> Option<TextureId> {
        self.ids.get(name).copied()
    }

    /// Returns the texture with this id, or `None` if the id comes from another, larger
    /// [`Textures`].
    #[inline]
    pub fn get(&self, id: TextureId) -> Option<&Texture> {
        self.textures.get(id.0)
    }

    /// The memory that the pictures take, in bytes.
    pub fn memory_bytes(&self) -> u64 {
        self.textures.iter().map(|texture| texture.picture.bytes().len() as u64).sum()
    }

    /// Adds or replaces a picture, shown with nearest sampling and alpha.
    pub fn insert(&mut self, name: &str, picture: Picture) -> TextureId {
        self.replace(name, picture, Sampler::Nearest, Blend::Alpha).0
    }

    /// Adds or rewrites a dynamic image without allocating each frame. `fill` replaces the contents
    /// of the buffer that it is given and returns their size. If it fails, nothing changes.
    pub fn update<E>(
        &mut self,
        name: &str,
        sampler: Sampler,
        blend: Blend,
        fill: impl FnOnce(&mut Vec<Rgba>) -> Result<PixelSize, E>,
    ) -> Result<TextureId, UpdateError<E>> {
        let size = fill(&mut self.spare).map_err(UpdateError::Fill)?;
        let picture = Picture::new(size, std::mem::take(&mut self.spare))?;
        let (id, old) = self.replace(name, picture, sampler, blend);
        self.spare = old.map(Picture::into_pixels).unwrap_or_default();
        Ok(id)
    }

    fn replace(
        &mut self,
        name: &str,
        picture: Picture,
        sampler: Sampler,
        blend: Blend,
    ) -> (TextureId, Option<Picture>) {
        let texture = Texture { picture, sampler, blend, version: Version::next() };
        if let Some(id) = self.id(name) {
            return (id, Some(std::mem::replace(&mut self.textures[id.0], texture).picture));
        }
        let id = TextureId(self.textures.len());
        self.ids.insert(name.to_owned(), id);
        self.textures.push(texture);
        (id, None)
    }
}

impl std::ops::Index<TextureId> for Textures {
    type Output = Texture;

    #[inline]
    fn index(&self, id: TextureId) -> &Texture {
        &self.textures[id.0]
    }
}
