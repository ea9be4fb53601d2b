//! Encodes the Lua value that a script passes to `Save`: nil, a boolean, a number, a string, or a
//! table of those.

use crate::Argument;
use mlua::{Lua, Result, Table, Value};

const VERSION: u8 = 1;
const MAX_DEPTH: u32 = 32;
/// The limit also stops the encoding of a table that refers to another table a huge number of
/// times.
const MAX_BYTES: usize = 1 << 24;

const FALSE: u8 = 0;
const TRUE: u8 = 1;
const INTEGER: u8 = 2;
const FLOAT: u8 = 3;
const STRING: u8 = 4;
const TABLE: u8 = 5;

/// Encodes nil as no bytes. Equal tables give equal bytes, whatever order `pairs` visits them in.
pub(crate) fn encode(data: Argument<'_>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if let Some(data) = data.optional() {
        bytes.push(VERSION);
        write(data, data.value(), 0, &mut bytes)?;
    }
    Ok(bytes)
}

fn write(data: Argument<'_>, value: &Value, depth: u32, out: &mut Vec<u8>) -> Result<()> {
    let mut tagged = |tag: u8, word: [u8; 8]| out.extend([tag].into_iter().chain(word));
    match value {
        Value::Boolean(is_true) => out.push(if *is_true { TRUE } else { FALSE }),
        Value::Integer(integer) => tagged(INTEGER, integer.to_le_bytes()),
        Value::Number(number) => tagged(FLOAT, number.to_le_bytes()),
        Value::String(text) => {
            tagged(STRING, (text.as_bytes().len() as u64).to_le_bytes());
            out.extend(text.as_bytes().iter().take(MAX_BYTES));
        }
        Value::Table(_) if depth == MAX_DEPTH => {
            return Err(data.fail(format_args!(
                "tables are nested more than {MAX_DEPTH} deep; does one hold itself?"
            )));
        }
        Value::Table(table) => write_table(data, table, depth + 1, out)?,
        other => {
            let kind = other.type_name();
            return Err(data.fail(format_args!(
                "found a {kind}, but only booleans, numbers, strings and tables can be saved"
            )));
        }
    }
    if out.len() > MAX_BYTES {
        Err(data.fail(format_args!("it takes more than {MAX_BYTES} bytes")))
    } else {
        Ok(())
    }
}

fn write_table(data: Argument<'_>, table: &Table, depth: u32, out: &mut Vec<u8>) -> Result<()> {
    let start = out.len();
    let mut entries = Vec::new();
    table.for_each(|key: Value, value: Value| {
        let first = out.len();
        write(data, &key, depth, out)?;
        write(data, &value, depth, out)?;
        entries.push(first - start..out.len() - start);
        Ok(())
    })?;
    let unsorted = out.split_off(start);
    entries.sort_by_key(|entry| &unsorted[entry.clone()]);
    out.extend([TABLE].into_iter().chain((entries.len() as u64).to_le_bytes()));
    entries.into_iter().for_each(|entry| out.extend(&unsorted[entry]));
    Ok(())
}

/// Returns `None` for bytes that [`encode`] did not write.
pub(crate) fn decode(lua: &Lua, bytes: &[u8]) -> Result<Option<Value>> {
    let Some(mut rest) = bytes.strip_prefix(&[VERSION]) else { return Ok(None) };
    Ok(read(lua, &mut rest, 0)?.filter(|_| rest.is_empty()))
}

fn read(lua: &Lua, rest: &mut &[u8], depth: u32) -> Result<Option<Value>> {
    let Some(&tag) = rest.split_off_first() else { return Ok(None) };
    if tag <= TRUE {
        return Ok(Some(Value::Boolean(tag == TRUE)));
    }
    let Some(word) = rest.split_off(..8).and_then(|word| word.try_into().ok()) else {
        return Ok(None);
    };
    let count = usize::try_from(u64::from_le_bytes(word)).unwrap_or(usize::MAX);
    Ok(match tag {
        INTEGER => Some(Value::Integer(i64::from_le_bytes(word))),
        FLOAT => Some(Value::Number(f64::from_le_bytes(word))),
        STRING => rest
            .split_off(..count)
            .map(|text| lua.create_string(text))
            .transpose()?
            .map(Value::String),
        TABLE if depth < MAX_DEPTH => {
            let table = lua.create_table()?;
            for _ in 0..count {
                match (read(lua, rest, depth + 1)?, read(lua, rest, depth + 1)?) {
                    (Some(key), Some(value)) => table.raw_set(key, value)?,
                    _ => return Ok(None),
                }
            }
            Some(Value::Table(table))
        }
        _ => None,
    })
}
