//! The `autotile` section.

use crate::LoadErrorKind::{self, Count, OutOfRange};
use crate::json::{Cursor, Fault, Parsed, Spanned};
use tilewright_autotile::{Connect, Terrain, TerrainError, Terrains};
use tilewright_grid::Tile;

type Frame = Spanned<Vec<Spanned<u32>>>;

/// The section as written. Its ids are checked later, when the atlas is known.
#[derive(Default)]
pub(super) struct Autotile {
    pub(super) frame_on_load: bool,
    terrains: Vec<Entry>,
}

struct Entry {
    name: Spanned<String>,
    connect: Connect,
    frames: [Frame; 16],
}

impl Autotile {
    pub(super) fn read(cursor: &mut Cursor<'_>) -> Parsed<Autotile> {
        let (mut frame_on_load, mut terrains) = (false, None);
        let object = cursor.fields(&["frame_on_load", "terrains"], |name, cursor| {
            match name {
                "terrains" => terrains = Some(cursor.array(Entry::read)?.value),
                _ => frame_on_load = cursor.boolean()?,
            }
            Ok(())
        })?;
        Ok(Autotile { frame_on_load, terrains: object.require("terrains", terrains)? })
    }

    pub(super) fn into_terrains(self, max_id: u32) -> Parsed<Terrains> {
        let checked = |(index, entry): (usize, &Entry)| {
            entry.to_terrain(max_id).map_err(|fault| fault.in_element(index))
        };
        let terrains: Vec<_> =
            self.terrains.iter().enumerate().map(checked).collect::<Parsed<_>>()?;
        Terrains::new(terrains).map_err(|error| self.place(&error))
    }

    fn place(&self, error: &TerrainError) -> Fault {
        let kind = LoadErrorKind::Terrain;
        let entry = &self.terrains[error.terrain()];
        let fault = match error.mask() {
            Some(mask) => entry.frames[mask].fault(kind, error).in_element(mask).in_field("frames"),
            None => entry.name.fault(kind, error).in_field("name"),
        };
        fault.in_element(error.terrain())
    }
}

impl Entry {
    fn read(cursor: &mut Cursor<'_>) -> Parsed<Entry> {
        let (mut name, mut connect, mut frames) = (None, Connect::Any, None);
        let object = cursor.fields(&["name", "connect", "frames"], |field, cursor| {
            match field {
                "name" => name = Some(cursor.spanned(Cursor::string)?),
                "connect" => connect = read_connect(cursor)?,
                _ => frames = Some(read_frames(cursor)?),
            }
            Ok(())
        })?;
        Ok(Entry {
            name: object.require("name", name)?,
            connect,
            frames: object.require("frames", frames)?,
        })
    }

    fn to_terrain(&self, max_id: u32) -> Parsed<Terrain> {
        let mut frames: [Vec<Tile>; 16] = Default::default();
        for (mask, (tiles, frame)) in frames.iter_mut().zip(&self.frames).enumerate() {
            for (index, id) in frame.value.iter().enumerate() {
                let Some(tile) = Tile::new(id.value).filter(|_| id.value <= max_id) else {
                    let cause =
                        format!("found {}, expected an integer from 1 to {max_id}", id.value);
                    return Err(id
                        .fault(OutOfRange, cause)
                        .in_element(index)
                        .in_element(mask)
                        .in_field("frames"));
                };
                tiles.push(tile);
            }
        }
        Ok(Terrain::new(&self.name.value, frames).with_connect(self.connect))
    }
}

fn read_connect(cursor: &mut Cursor<'_>) -> Parsed<Connect> {
    let word = cursor.spanned(Cursor::string)?;
    match word.value.as_str() {
        "any" => Ok(Connect::Any),
        "same" => Ok(Connect::Same),
        other => {
            Err(word.fault(OutOfRange, format!("found {other:?}, expected \"any\" or \"same\"")))
        }
    }
}

fn read_frames(cursor: &mut Cursor<'_>) -> Parsed<[Frame; 16]> {
    let id = |cursor: &mut Cursor<'_>| cursor.spanned(|cursor| cursor.integer(1..=Tile::MAX_ID));
    let Spanned { value: frames, offset } = cursor.array(|cursor| cursor.array(id))?;
    let count = frames.len();
    frames.try_into().map_err(|_| {
        Fault::new(offset, Count, format!("found {count} frames, expected exactly 16"))
    })
}
