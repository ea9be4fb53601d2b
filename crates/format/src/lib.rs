//! Turns map files into maps and back.
//!
//! A file that breaks any rule is refused with its name, the JSON path, the line and the cause.
//!
//! ```
//! use tilewright_store::PixelSize;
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

mod document;
mod error;
mod files;
mod folder;
mod json;
mod native;

pub use document::{Document, check_file_name, from_bytes, from_reader, load, save, to_writer};
pub use error::{LoadError, LoadErrorKind, SaveError};
pub use files::{read_bytes, read_text, replace_file};
pub use folder::{Folder, ImageSource, PathError};
