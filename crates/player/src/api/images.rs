//! `Image` and `Text`.

use super::arguments::Arguments;
use super::namespace::Namespace;
use crate::canvas::Space;
use crate::font;
use crate::stage::{SharedStage, Stage};
use tilewright::lua::mlua::{Error, Lua, Result};
use tilewright::prelude::{Sprite, Vec2};
use tilewright::render::TextureId;

pub(super) fn register(lua: &Lua, stage: &SharedStage) -> Result<()> {
    let images = Namespace::open(lua, stage, "Image")?;
    images.add("Draw", |_, stage, arguments| {
        let (texture, position) = (texture(stage, arguments)?, arguments.vector("position")?);
        let mut sprite = stage.canvas.world_sprite(texture, position, Vec2::new(1.0, 1.0));
        sprite.pivot = Vec2::new(0.5, 0.5);
        stage.canvas.push(Space::World, sprite).map_err(Error::runtime)
    })?;
    images.add("DrawEx", |_, stage, arguments| {
        let (texture, position) = (texture(stage, arguments)?, arguments.vector("position")?);
        let degrees = arguments.next("degrees").number()?;
        let mut sprite = stage.canvas.world_sprite(texture, position, arguments.vector("scale")?);
        (sprite.degrees, sprite.pivot, sprite.tint) =
            (degrees, arguments.vector("pivot")?, arguments.color()?);
        sprite.order = arguments
            .next("order")
            .optional()
            .map_or(Ok(0), |order| order.integer(i32::MIN..=i32::MAX))?
            .into();
        stage.canvas.push(Space::World, sprite).map_err(Error::runtime)
    })?;
    images.add("DrawUI", |_, stage, arguments| {
        let (texture, position) = (texture(stage, arguments)?, arguments.vector("position")?);
        let pixels = stage.canvas.size_of(texture);
        let size = Vec2::new(
            arguments.number_or("width", pixels.x)?,
            arguments.number_or("height", pixels.y)?,
        );
        let mut sprite = Sprite::new(texture, position, size);
        sprite.tint = arguments.color()?;
        stage.canvas.push(Space::Interface, sprite).map_err(Error::runtime)
    })?;
    images.add("GetSize", |_, stage, arguments| {
        let size = stage.canvas.size_of(texture(stage, arguments)?);
        Ok((size.x as u32, size.y as u32))
    })?;
    images.add("GetPixel", |_, stage, arguments| {
        let texture = texture(stage, arguments)?;
        let textures = stage.canvas.textures.lock();
        let picture = textures[texture].picture();
        let x = arguments.next("x").integer(0..=picture.size().width - 1)?;
        let pixel = picture
            .get(x, arguments.next("y").integer(0..=picture.size().height - 1)?)
            .unwrap_or_default();
        Ok((pixel.r, pixel.g, pixel.b, pixel.a))
    })?;

    Namespace::open(lua, stage, "Text")?.add("Draw", |_, stage, arguments| {
        let (text, position) = (arguments.next("text").text()?, arguments.vector("position")?);
        let height = arguments.number_or("size", font::GLYPH.height.into())?;
        stage.canvas.text(&text, position, height, arguments.color()?).map_err(Error::runtime)
    })
}

/// Adds `Image.Save`. It writes a file, so only a script that the user names on the command line
/// gets it.
pub(crate) fn register_save(lua: &Lua, stage: &SharedStage) -> Result<()> {
    Namespace::open(lua, stage, "Image")?.add("Save", |_, stage, arguments| {
        let (texture, path) = (texture(stage, arguments)?, arguments.next("path"));
        if !path.text()?.to_ascii_lowercase().ends_with(".png") {
            return Err(path.refuse("a file name that ends in .png"));
        }
        crate::platform::save_png(stage.canvas.textures.lock()[texture].picture(), &*path.text()?)
            .map_err(|error| path.fail(error))
    })
}

fn texture(stage: &Stage, arguments: &mut Arguments<'_>) -> Result<TextureId> {
    let name = arguments.next("name");
    stage.canvas.texture(&name.text()?).map_err(|error| name.fail(error))
}
