//! `Image`.

use super::arguments::Arguments;
use super::namespace::Namespace;
use crate::canvas::Space;
use crate::image_part::{ImagePart, SheetGrid};
use crate::stage::{SharedStage, Stage, frames_after};
use std::num::NonZeroU32;
use tilewright::lua::mlua::{Error, Lua, Result, UserData};
use tilewright::lua::{Argument, LuaMap};
use tilewright::prelude::{Map, Tile, Vec2};

/// A frame or a tile, which scripts pass in place of an image's name.
impl UserData for ImagePart {}

pub(super) fn register(lua: &Lua, stage: &SharedStage) -> Result<()> {
    let images = Namespace::open(lua, stage, "Image")?;
    images.add("Draw", |_, stage, arguments| {
        let (image, position) = (image(stage, arguments)?, arguments.vector("position")?);
        let mut sprite = image.world_sprite(position, Vec2::new(1.0, 1.0));
        sprite.pivot = Vec2::new(0.5, 0.5);
        stage.canvas.push(Space::World, sprite).map_err(Error::runtime)
    })?;
    images.add("DrawEx", |_, stage, arguments| {
        let (image, position) = (image(stage, arguments)?, arguments.vector("position")?);
        let degrees = arguments.next("degrees").number()?;
        let mut sprite = image.world_sprite(position, arguments.vector("scale")?);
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
        let (image, position) = (image(stage, arguments)?, arguments.vector("position")?);
        let size = Vec2::new(
            arguments.number_or("width", image.size().x)?,
            arguments.number_or("height", image.size().y)?,
        );
        let mut sprite = image.sprite(position, size);
        sprite.tint = arguments.color()?;
        stage.canvas.push(Space::Interface, sprite).map_err(Error::runtime)
    })?;
    images.add("GetSize", |_, stage, arguments| {
        image(stage, arguments).map(|it| (it.rect.width, it.rect.height))
    })?;
    images.add("GetPixel", |_, stage, arguments| {
        let ImagePart { texture, rect } = image(stage, arguments)?;
        let x = rect.x + arguments.next("x").integer(0..=rect.width - 1)?;
        let y = rect.y + arguments.next("y").integer(0..=rect.height - 1)?;
        let pixel = stage.canvas.textures.lock()[texture].picture().get(x, y).unwrap_or_default();
        Ok((pixel.r, pixel.g, pixel.b, pixel.a))
    })?;
    images.add("GetFrame", |_, stage, arguments| frame(stage, arguments))?;
    images.add("GetTile", |_, stage, arguments| {
        let map = arguments.next("map").userdata::<LuaMap>("a Tilemap")?;
        tile(stage, &map.lock(), arguments.next("id"))
    })
}

/// Adds `Image.Save`. It writes a file, so only a script that the user names on the command line
/// gets it.
pub(crate) fn register_save(lua: &Lua, stage: &SharedStage) -> Result<()> {
    Namespace::open(lua, stage, "Image")?.add("Save", |_, stage, arguments| {
        let (image, path) = (whole_image(stage, arguments.next("name"))?, arguments.next("path"));
        if !path.text()?.to_ascii_lowercase().ends_with(".png") {
            return Err(path.refuse("a file name that ends in .png"));
        }
        crate::platform::save_png(
            stage.canvas.textures.lock()[image.texture].picture(),
            &*path.text()?,
        )
        .map_err(|error| path.fail(error))
    })
}

fn whole_image(stage: &Stage, name: Argument<'_>) -> Result<ImagePart> {
    stage.canvas.image(&name.text()?).map_err(|error| name.fail(error))
}

fn image(stage: &Stage, arguments: &mut Arguments<'_>) -> Result<ImagePart> {
    let is_part = arguments.peek().as_userdata().is_some_and(|it| it.is::<ImagePart>());
    let name = arguments.next("name");
    if is_part { Ok(*name.userdata("an image")?) } else { whole_image(stage, name) }
}

fn frame(stage: &Stage, arguments: &mut Arguments<'_>) -> Result<ImagePart> {
    let count = |argument: Argument<'_>, most: u32| {
        Ok::<_, Error>(NonZeroU32::MIN.saturating_add(argument.integer(1..=most)? - 1))
    };
    let image = image(stage, arguments)?;
    let columns = arguments.next("columns");
    let grid = SheetGrid {
        columns: count(columns, image.rect.width)?,
        rows: count(arguments.next("rows"), image.rect.height)?,
    };
    grid.check(image).map_err(|cause| columns.fail(cause))?;
    // An image has fewer pixels than a `u32` can count.
    let frames = grid.frame_count() as u32;
    let first = count(arguments.next("frame"), frames)?;
    let Some(last) = arguments.next("last").optional() else { return Ok(grid.frame(image, first)) };
    let (length, fps) =
        (last.integer(first.get()..=frames)? - first.get() + 1, arguments.next("fps"));
    let fps = Some(fps.number()?)
        .filter(|&fps| fps > 0.0)
        .ok_or_else(|| fps.refuse("a number above 0"))?;
    Ok(grid.frame(
        image,
        first.saturating_add((frames_after(stage.frame, fps) % u64::from(length)) as u32),
    ))
}

/// An animated tile gives the frame that its map shows now.
fn tile(stage: &Stage, map: &Map, id: Argument<'_>) -> Result<ImagePart> {
    let found = Tile::new(id.integer(1..=Tile::MAX_ID)?).and_then(|tile| map.tileset_of(tile));
    let picture = found.and_then(|(set, index)| {
        let frames = set.tile(index).map_or(&[][..], |info| &info.animation);
        let length: u64 = frames.iter().map(|frame| u64::from(frame.millis)).sum();
        let (now, mut end) = ((stage.frame + 1) * 1000 / 60 % length.max(1), 0);
        let shown = frames.iter().find(|frame| {
            end += u64::from(frame.millis);
            now < end
        });
        shown.and_then(|frame| set.picture(frame.index)).or_else(|| set.picture(index))
    });
    let (image, rect) =
        picture.ok_or_else(|| id.refuse("the id of one of the map's tiles that has a picture"))?;
    Ok(ImagePart { rect, ..stage.canvas.image(image.name()).map_err(|error| id.fail(error))? })
}
