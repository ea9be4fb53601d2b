//! `Text`.

use super::arguments::Arguments;
use super::namespace::Namespace;
use crate::stage::{SharedStage, Stage};
use crate::text::{GLYPH, TextStyle};
use std::convert::Infallible;
use tilewright::lua::mlua::{Error, Lua, Result};
use tilewright::prelude::{Rgba, Vec2};

pub(super) fn register(lua: &Lua, stage: &SharedStage) -> Result<()> {
    let texts = Namespace::open(lua, stage, "Text")?;
    texts.add("Draw", |_, stage, arguments| {
        let (text, position) = (arguments.next("text").text()?, arguments.vector("position")?);
        let style = style(stage, arguments)?;
        stage
            .canvas
            .text(&text, position, TextStyle { color: arguments.color()?, ..style })
            .map_err(Error::runtime)
    })?;
    texts.add("Measure", |_, stage, arguments| {
        let (text, style) = (arguments.next("text").text()?, style(stage, arguments)?);
        let Ok(size) =
            stage.canvas.fonts.lay_out::<Infallible>(&text, Vec2::ZERO, style, |_| Ok(()));
        Ok((size.x, size.y))
    })?;
    texts.add("SetFont", |_, stage, arguments| {
        let canvas = &mut stage.canvas;
        let find = |name: tilewright::lua::Argument<'_>| {
            canvas.fonts.find(&canvas.assets, &name.text()?).map_err(|error| name.fail(error))
        };
        canvas.font = arguments.next("name").optional().map(find).transpose()?;
        Ok(())
    })
}

/// White text in the chosen font, at the size that comes next.
fn style(stage: &Stage, arguments: &mut Arguments<'_>) -> Result<TextStyle> {
    Ok(TextStyle {
        font: stage.canvas.font,
        size: arguments.number_or("size", GLYPH.height.into())?,
        color: Rgba::WHITE,
    })
}
