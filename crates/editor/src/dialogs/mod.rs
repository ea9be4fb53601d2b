//! The modal dialogs.

mod chooser;
mod file_list;
mod form;
mod modal;
mod new_map;
mod question;
mod reshape;
mod terrain;

pub(crate) use chooser::FileChooser;
pub(crate) use new_map::NewMap;
pub(crate) use question::Question;
pub(crate) use reshape::{AddLayer, Resize};
pub(crate) use terrain::TerrainForm;
