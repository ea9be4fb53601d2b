//! Reads kinds of liquid by their names.

use crate::Argument;
use mlua::Result;
use tilewright_liquid::{Liquid, LiquidKind, Liquids};

/// Looks up the liquid that a table's `key` names. An error is reported against `entry`.
pub(crate) fn kind_named(liquids: &Liquids, key: &str, entry: Argument<'_>) -> Result<LiquidKind> {
    liquids
        .kind(key)
        .map_err(|_| entry.fail(format_args!("unknown liquid; expected {}", list_kinds(liquids))))
}

pub(crate) fn read_kind(liquids: &Liquids, name: Argument<'_>) -> Result<LiquidKind> {
    name.text()
        .ok()
        .and_then(|text| liquids.kind(&text).ok())
        .ok_or_else(|| name.refuse(list_kinds(liquids)))
}

/// Lists the names of all liquids, for an error message.
pub(crate) fn list_kinds(liquids: &Liquids) -> String {
    let mut names: Vec<_> =
        liquids.kinds().map(|kind| format!("{:?}", liquids.name(kind))).collect();
    let last = names.pop().unwrap_or_default();
    format!("{} or {last}", names.join(", "))
}

/// Reads a kind of liquid and an amount. The empty name stands for no liquid.
pub(crate) fn read_liquid(
    liquids: &Liquids,
    name: Argument<'_>,
    amount: Argument<'_>,
) -> Result<Liquid> {
    if name.is_word("") {
        amount.optional().map(|amount| amount.integer(0..=u8::MAX)).transpose()?;
        return Ok(Liquid::NONE);
    }
    Ok(Liquid::new(read_kind(liquids, name)?, amount.integer(0..=u8::MAX)?))
}
