use crate::Outcome;
use std::path::{Path, PathBuf};
use tilewright::gpu::GpuBackend;
use tilewright::prelude::{Backend, CpuBackend, Picture};
use tilewright::render::Frame;
use tilewright_player::WindowBackend;

/// The backend that `--backend` names.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum BackendName {
    /// Needs no GPU
    #[default]
    Cpu,
    /// Never falls back to the CPU
    Gpu,
}

impl BackendName {
    /// Opens the backend, to draw without a window.
    pub fn open(self) -> Outcome<Offscreen> {
        Ok(match self {
            BackendName::Cpu => Offscreen::Cpu(Box::default()),
            BackendName::Gpu => Offscreen::Gpu(Box::new(GpuBackend::new()?)),
        })
    }
}

impl From<BackendName> for WindowBackend {
    fn from(name: BackendName) -> WindowBackend {
        match name {
            BackendName::Cpu => WindowBackend::Cpu,
            BackendName::Gpu => WindowBackend::Gpu,
        }
    }
}

/// A backend that draws to files.
pub enum Offscreen {
    /// The CPU draws.
    Cpu(Box<CpuBackend>),
    /// A GPU draws.
    Gpu(Box<GpuBackend>),
}

impl Offscreen {
    /// Draws one frame.
    pub fn into_picture(self, frame: &Frame<'_>) -> Outcome<Picture> {
        Ok(match self {
            Offscreen::Cpu(mut backend) => {
                backend.render(frame).map(drop).map(|()| backend.into_picture())?
            }
            Offscreen::Gpu(mut backend) => backend.render(frame)?.clone(),
        })
    }

    pub(crate) fn save(&mut self, frame: &Frame<'_>, path: &Path) -> Outcome {
        let picture = match self {
            Offscreen::Cpu(backend) => backend.render(frame)?,
            Offscreen::Gpu(backend) => backend.render(frame)?,
        };
        Ok(tilewright::save_png(picture, path)?)
    }
}

/// Parses the name of a picture to write, which must be a PNG file.
pub fn png_path(name: &str) -> Result<PathBuf, &'static str> {
    let is_png =
        Path::new(name).extension().is_none_or(|ending| ending.eq_ignore_ascii_case("png"));
    is_png.then(|| name.into()).ok_or("pictures are written as PNG, so the name should end in .png")
}
