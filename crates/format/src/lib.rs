//! Turns map files into maps and back.
//!
//! It reads and writes native maps and, with the feature `tiled`, Tiled's TMX and TMJ. With the
//! feature `ldtk` it reads LDtk projects. Both are on by default.
//!
//! An invalid file is refused with an error that gives its name, the value at fault, the line and
//! the cause.
//!
//! ```
//! use tilewright_grid::PixelSize;
//!
//! let json = r#"{"version": 1, "width": 2, "height": 1, "cell_size": 1.0,
//!   "atlas": {"image": "a.png", "columns": 2, "rows": 1, "tile_width_px": 16, "tile_height_px": 16},
//!   "layers": {"ground": {"sorting_order": -1, "cells": [1, 1]},
//!              "solid": {"sorting_order": 0, "cells": [0, 3]}}}"#;
//! let images = |_: &str| Ok(PixelSize::new(32, 16)); // ask your own asset system here
//!
//! let error = tilewright_format::from_bytes("demo", json.as_bytes(), &images).unwrap_err();
//! assert!(error.to_string().starts_with("demo: layers.solid.cells[1], line 4, column 57: found 3"));
//! ```

// Some of the code that the two importers share is unused unless both are enabled.
#![cfg_attr(not(all(feature = "ldtk", feature = "tiled")), allow(unused))]

mod digits;
mod document;
mod error;
mod fetched;
mod file_format;
mod files;
mod folder;
mod import;
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
mod letter_case;
mod load;
mod losses;
mod native;
mod needed;
mod parallel_ids;
mod paths;
mod renumber;
mod save;
mod save_options;
mod source;
#[cfg(feature = "tiled")]
mod tiled;

pub use document::Document;
pub use error::{LoadError, LoadErrorKind, SaveError};
pub use fetched::{FetchedFiles, Missing};
pub use file_format::Format;
pub use files::{decode_text, read_bytes, read_text, replace_file};
pub use folder::{Folder, ImageSource, PathError};
pub use load::{LoadOptions, from_bytes, import, load};
pub use needed::needed_files;
pub use renumber::Renumbering;
pub use save::{check_save_name, copied_pictures, save, to_bytes};
pub use save_options::{Encoding, SaveOptions};
pub use source::FileSource;
