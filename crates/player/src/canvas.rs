//! The camera, the images, and what scripts have asked to draw in this tick.

use crate::assets::{AssetError, Assets};
use crate::image_part::{ImagePart, PIXELS_PER_UNIT};
use crate::project::RenderingConfig;
use crate::text::{FontId, Fonts, GlyphAtlas, Letter, OutlineLetter, TextStyle};
use tilewright::grid::PixelRect;
use tilewright::lua::LuaTextures;
use tilewright::prelude::*;
use tilewright::render::RenderError;

/// Is added to the order of interface sprites, which puts them above everything in the world.
const INTERFACE_ORDER: i64 = 1 << 33;
const MAX_SPRITES: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("more than {MAX_SPRITES} images and letters in one tick")]
pub(crate) struct CanvasFull;

/// What a sprite's position and size are measured in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Space {
    World,
    /// Pixels of the project's resolution, from the top left.
    Interface,
}

enum Queued {
    Sprite(Space, Sprite),
    Letter(OutlineLetter),
}

pub(crate) struct Canvas {
    pub(crate) assets: Assets,
    pub(crate) textures: LuaTextures,
    pub(crate) config: RenderingConfig,
    /// The world position in the middle of the screen.
    pub(crate) camera: Vec2,
    pub(crate) zoom: f64,
    pub(crate) fonts: Fonts,
    /// The font that scripts have chosen, if it is not the built-in one.
    pub(crate) font: Option<FontId>,
    letters: GlyphAtlas,
    queue: Vec<Queued>,
}

impl Canvas {
    pub(crate) fn new(assets: Assets, textures: LuaTextures, config: RenderingConfig) -> Canvas {
        let fonts = Fonts::new(&mut textures.lock());
        let (camera, font, letters, queue) = Default::default();
        Canvas {
            assets,
            textures,
            config,
            camera,
            zoom: config.zoom_factor.0,
            fonts,
            font,
            letters,
            queue,
        }
    }

    /// Returns the whole of the image with this name, and loads it on first use.
    pub(crate) fn image(&self, name: &str) -> Result<ImagePart, AssetError> {
        let mut textures = self.textures.lock();
        let texture = match textures.id(name) {
            Some(texture) => texture,
            None if name.starts_with("dynamic:") => {
                return Err(AssetError::NotComputed(name.to_owned()));
            }
            None => textures.insert(name, self.assets.picture(name)?),
        };
        Ok(ImagePart { texture, rect: PixelRect::new(0, 0, textures[texture].picture().size()) })
    }

    pub(crate) fn reload_image(&mut self, name: &str) -> Result<(), AssetError> {
        self.assets.picture(name).map(|picture| _ = self.textures.lock().insert(name, picture))
    }

    pub(crate) fn reload_font(&mut self, name: &str) -> Result<(), AssetError> {
        self.fonts.load(&self.assets, name).map(|_| self.letters = GlyphAtlas::default())
    }

    pub(crate) fn push(&mut self, space: Space, sprite: Sprite) -> Result<(), CanvasFull> {
        enqueue(&mut self.queue, Queued::Sprite(space, sprite))
    }

    pub(crate) fn text(
        &mut self,
        text: &str,
        top_left: Vec2,
        style: TextStyle,
    ) -> Result<(), CanvasFull> {
        let push = |letter| match letter {
            Letter::BuiltIn(sprite) => {
                enqueue(&mut self.queue, Queued::Sprite(Space::Interface, sprite))
            }
            Letter::Outline(letter) => enqueue(&mut self.queue, Queued::Letter(letter)),
        };
        self.fonts.lay_out(text, top_left, style, push).map(drop)
    }

    /// The number of images and letters in the queue.
    pub(crate) fn queued(&self) -> usize {
        self.queue.len()
    }

    /// Forgets all but the first `count` of them.
    pub(crate) fn truncate(&mut self, count: usize) {
        self.queue.truncate(count);
    }

    /// The size of the camera's view in world units.
    pub(crate) fn view_size(&self) -> Vec2 {
        Vec2::from(self.config.resolution()) / (PIXELS_PER_UNIT * self.zoom)
    }

    /// Returns the camera's view, scaled from the project's resolution to `screen`.
    pub(crate) fn view(&self, screen: PixelSize) -> Result<View, RenderError> {
        View::centered(screen, self.camera, PIXELS_PER_UNIT * self.zoom * self.screen_scale(screen))
    }

    /// Adds the queue to `list`.
    pub(crate) fn submit(
        &mut self,
        screen: PixelSize,
        list: &mut DrawList,
    ) -> Result<(), RenderError> {
        let (world, scale) = (self.view(screen)?, self.screen_scale(screen));
        let (interface, mut textures) =
            (View::new(screen, Vec2::ZERO, scale)?, self.textures.lock());
        let letters = self.queue.iter().filter_map(|item| match item {
            Queued::Letter(letter) => Some(letter),
            Queued::Sprite(..) => None,
        });
        self.letters.prepare(&self.fonts, letters, scale, &mut textures);
        for item in &self.queue {
            let on_interface = match *item {
                Queued::Sprite(Space::World, sprite) => {
                    list.sprite(&sprite, &textures, &world);
                    continue;
                }
                Queued::Sprite(Space::Interface, sprite) => Some(sprite),
                Queued::Letter(letter) => self.letters.sprite(&letter, scale),
            };
            if let Some(mut sprite) = on_interface {
                sprite.order += INTERFACE_ORDER;
                list.sprite(&sprite, &textures, &interface);
            }
        }
        Ok(())
    }

    fn screen_scale(&self, screen: PixelSize) -> f64 {
        f64::from(screen.width) / f64::from(self.config.resolution().width)
    }
}

fn enqueue(queue: &mut Vec<Queued>, item: Queued) -> Result<(), CanvasFull> {
    if queue.len() == MAX_SPRITES {
        return Err(CanvasFull);
    }
    queue.push(item);
    Ok(())
}
