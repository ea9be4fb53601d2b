use crate::{SaveError, SaveOptions};

/// Descriptions of the parts of a map that a format cannot hold.
#[derive(Debug, Default)]
pub(crate) struct Losses(Vec<String>);

impl Losses {
    /// The most losses that are listed, so that the message stays readable.
    const MAX_LISTED: usize = 40;

    pub(crate) fn add(&mut self, what: impl Into<String>) {
        let what = if self.0.len() < Self::MAX_LISTED { what.into() } else { "more".to_owned() };
        if !self.0.contains(&what) {
            self.0.push(what);
        }
    }

    pub(crate) fn add_if(&mut self, is_lost: bool, what: &str) {
        if is_lost {
            self.add(what);
        }
    }

    pub(crate) fn into_descriptions(self) -> Vec<String> {
        self.0
    }

    /// Fails if anything is lost and the options do not allow that.
    pub(crate) fn check(&self, options: &SaveOptions) -> Result<(), SaveError> {
        if options.lossy || self.0.is_empty() {
            Ok(())
        } else {
            Err(SaveError::Lossy(self.0.clone()))
        }
    }
}
