//! The camera, the images, and what scripts have asked to draw in this tick.

use crate::font;
use crate::platform::Files;
use crate::project::RenderingConfig;
use std::path::Path;
use tilewright::OpenError;
use tilewright::format::Folder;
use tilewright::lua::{LuaTextures, MemoryLimit};
use tilewright::prelude::*;
use tilewright::render::{RenderError, TextureId};

/// The screen pixels in one world unit at zoom 1, and the image pixels in one world unit at scale
/// 1.
pub(crate) const PIXELS_PER_UNIT: f64 = 100.0;
/// Is added to the order of interface sprites, which puts them above everything in the world.
const INTERFACE_ORDER: i64 = 1 << 33;
const MAX_SPRITES: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum CanvasError {
    #[error("the image {0:?} has not been computed yet")]
    NotComputed(String),
    #[error(transparent)]
    File(#[from] OpenError),
    #[error("the image {0:?} would pass the limit of memory; --max-memory raises it")]
    Memory(String),
    #[error("more than {MAX_SPRITES} images and letters in one tick")]
    Full,
}

/// What a sprite's position and size are measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    World,
    /// Pixels of the project's resolution, from the top left.
    Interface,
}

pub(crate) struct Canvas {
    files: Files,
    pub(crate) images: Folder,
    pub(crate) textures: LuaTextures,
    pub(crate) config: RenderingConfig,
    pub(crate) memory: Option<MemoryLimit>,
    /// The world position in the middle of the screen.
    pub(crate) camera: Vec2,
    pub(crate) zoom: f64,
    font: TextureId,
    queue: Vec<(Space, Sprite)>,
}

impl Canvas {
    pub(crate) fn new(
        files: Files,
        images: Folder,
        textures: LuaTextures,
        config: RenderingConfig,
        memory: Option<MemoryLimit>,
    ) -> Canvas {
        // The leading slash keeps this name apart from those of image files.
        let font = textures.lock().insert("/font", font::atlas());
        Canvas {
            files,
            images,
            textures,
            config,
            memory,
            camera: Vec2::ZERO,
            zoom: config.zoom_factor.0,
            font,
            queue: Vec::new(),
        }
    }

    /// Returns the image with this name, and loads it on first use. A name without an image file's
    /// extension gets `.png`.
    pub(crate) fn texture(&self, name: &str) -> Result<TextureId, CanvasError> {
        let mut textures = self.textures.lock();
        if let Some(id) = textures.id(name) {
            return Ok(id);
        }
        if name.starts_with("dynamic:") {
            return Err(CanvasError::NotComputed(name.to_owned()));
        }
        let ending = Path::new(name).extension().unwrap_or_default();
        let has_ending = ["png", "bmp", "jpg", "jpeg", "gif"]
            .iter()
            .any(|known| ending.eq_ignore_ascii_case(known));
        let file = if has_ending { name.to_owned() } else { format!("{name}.png") };
        if let (Some(memory), Some(size)) =
            (&self.memory, self.files.image_size(&self.images, &file))
            && size.area() <= Picture::MAX_AREA
        {
            let bytes = usize::try_from(size.area().saturating_mul(4)).unwrap_or(usize::MAX);
            memory.require(bytes).map_err(|_| CanvasError::Memory(file.clone()))?;
        }
        Ok(textures.insert(name, self.files.picture(&self.images, &file)?))
    }

    /// The size of a texture in pixels.
    pub(crate) fn size_of(&self, texture: TextureId) -> Vec2 {
        let size = self.textures.lock()[texture].picture().size();
        Vec2::new(size.width.into(), size.height.into())
    }

    /// Makes a sprite whose size in world units is its size in pixels times `scale`, divided by
    /// [`PIXELS_PER_UNIT`].
    pub(crate) fn world_sprite(&self, texture: TextureId, position: Vec2, scale: Vec2) -> Sprite {
        let pixels = self.size_of(texture);
        Sprite::new(
            texture,
            position,
            Vec2::new(pixels.x * scale.x, pixels.y * scale.y) / PIXELS_PER_UNIT,
        )
    }

    pub(crate) fn push(&mut self, space: Space, sprite: Sprite) -> Result<(), CanvasError> {
        if self.queue.len() == MAX_SPRITES {
            return Err(CanvasError::Full);
        }
        self.queue.push((space, sprite));
        Ok(())
    }

    /// Queues text whose lines are `height` pixels apart.
    pub(crate) fn text(
        &mut self,
        text: &str,
        top_left: Vec2,
        height: f64,
        color: Rgba,
    ) -> Result<(), CanvasError> {
        let size = Vec2::new(
            height * f64::from(font::GLYPH.width) / f64::from(font::GLYPH.height),
            height,
        );
        for (line, row) in text.lines().zip(0..) {
            for (character, column) in
                line.chars().zip(0..).filter(|(character, _)| *character != ' ')
            {
                let position =
                    top_left + Vec2::new(f64::from(column) * size.x, f64::from(row) * size.y);
                let mut glyph = Sprite::new(self.font, position, size);
                (glyph.source, glyph.tint) = (Some(font::glyph(character)), color);
                self.push(Space::Interface, glyph)?;
            }
        }
        Ok(())
    }

    pub(crate) fn clear(&mut self) {
        self.queue.clear();
    }

    /// The size of the camera's view in world units.
    pub(crate) fn view_size(&self) -> Vec2 {
        Vec2::from(self.config.resolution()) / (PIXELS_PER_UNIT * self.zoom)
    }

    /// Returns the camera's view, scaled from the project's resolution to `screen`.
    pub(crate) fn view(&self, screen: PixelSize) -> Result<View, RenderError> {
        View::centered(screen, self.camera, PIXELS_PER_UNIT * self.zoom * self.screen_scale(screen))
    }

    pub(crate) fn submit(
        &self,
        textures: &Textures,
        world: &View,
        list: &mut DrawList,
    ) -> Result<(), RenderError> {
        let interface = View::new(world.size(), Vec2::ZERO, self.screen_scale(world.size()))?;
        for &(space, mut sprite) in &self.queue {
            if space == Space::Interface {
                sprite.order += INTERFACE_ORDER;
            }
            list.sprite(&sprite, textures, if space == Space::World { world } else { &interface });
        }
        Ok(())
    }

    fn screen_scale(&self, screen: PixelSize) -> f64 {
        f64::from(screen.width) / f64::from(self.config.resolution().width)
    }
}
