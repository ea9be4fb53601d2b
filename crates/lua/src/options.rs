use crate::Argument;
use crate::handle::Call;
use mlua::{Error, Result, Table, Value};
use std::fmt::Display;

/// A call's table of options, which has no unknown key.
pub(crate) struct Options<'a> {
    call: &'static str,
    table: Option<&'a Table>,
}

impl<'a> Options<'a> {
    /// Nil counts as an empty table.
    pub(crate) fn new(call: &Call<'_>, value: &'a Value, known: &[&str]) -> Result<Self> {
        Options::inside(call.name, call.arg("options", value), known)
    }

    /// The options in an argument of a call, or in one of its options.
    pub(crate) fn inside(
        call: &'static str,
        argument: Argument<'a>,
        known: &[&str],
    ) -> Result<Self> {
        let argument = argument.optional();
        let options = Options { call, table: argument.map(Argument::table).transpose()? };
        let check = |name: &str, _: Argument<'_>| match known.contains(&name) {
            true => Ok(()),
            false => Err(options.fail(format_args!(
                "unknown option {name:?}; the options are {}",
                known.join(", ")
            ))),
        };
        argument.map(|argument| argument.entries(check)).transpose()?;
        Ok(options)
    }

    /// An option that `read` is given even when it is nil.
    pub(crate) fn require<T>(
        &self,
        name: &str,
        read: impl FnOnce(Argument<'_>) -> Result<T>,
    ) -> Result<T> {
        let value = self.table.map_or(Ok(Value::Nil), |table| table.raw_get(name))?;
        read(Argument::new(self.call, name, &value))
    }

    pub(crate) fn get<T>(
        &self,
        name: &str,
        read: impl FnOnce(Argument<'_>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.require(name, |argument| argument.optional().map(read).transpose())
    }

    /// Replaces the default in `slot` if the option is there.
    pub(crate) fn set<T>(
        &self,
        name: &str,
        slot: &mut T,
        read: impl FnOnce(Argument<'_>) -> Result<T>,
    ) -> Result<()> {
        if let Some(value) = self.get(name, read)? {
            *slot = value;
        }
        Ok(())
    }

    pub(crate) fn fail(&self, cause: impl Display) -> Error {
        Error::runtime(format!("{}: {cause}", self.call))
    }
}
