use crate::Argument;
use crate::call::Call;
use mlua::{Error, Result, Table, Value};
use std::fmt::Display;

/// The table of options that a script passed to a method. Its keys have been checked against the
/// known ones.
pub(crate) struct Options<'a> {
    call: &'static str,
    table: Option<&'a Table>,
}

impl<'a> Options<'a> {
    /// Reads the argument `options`, and fails for a key that is not in `known`. Nil counts as an
    /// empty table.
    pub(crate) fn new<M>(call: &Call<M>, value: &'a Value, known: &[&str]) -> Result<Self> {
        Options::from_argument(call.name, Argument::new(call.name, "options", value), known)
    }

    /// Like [`Options::new`] for any argument, such as a table inside another table of options.
    pub(crate) fn from_argument(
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

    /// Reads an option that must be there. `read` is called even for nil, so that it can make the
    /// error.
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

    /// Overwrites the default in `slot` if the script gave the option.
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
