use crate::{Outcome, output};
use std::path::PathBuf;
use tilewright_editor::Editor;
use tilewright_runtime::BackendName;

#[derive(clap::Args)]
pub(crate) struct Edit {
    /// A map, a project's folder or one of its scenes. What does not exist yet can be made
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// What draws the map [default: the GPU, unless it is a software one]
    #[arg(long)]
    backend: Option<BackendName>,
}

impl Edit {
    pub(crate) fn run(self) -> Outcome {
        let editor = Editor::open(&self.file);
        if let Some(problem) = editor.problem() {
            output::message(format_args!("error: {problem}"));
        }
        Ok(editor.run_in_window(self.backend.map(Into::into).unwrap_or_default())?)
    }
}
