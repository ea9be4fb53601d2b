use tilewright::lua::mlua::{self, Function, Lua, Table};

/// The cache is cleared at this size, since scripts can name any number of files with `load`.
const MAX_LOCATIONS: usize = 4096;

/// Caches where functions are defined, since asking Lua takes several allocations.
pub(super) struct FunctionLocations {
    /// Maps a function to its index in `locations`. The keys are weak.
    indices: Table,
    locations: Vec<String>,
}

impl FunctionLocations {
    pub(super) fn new(lua: &Lua) -> mlua::Result<FunctionLocations> {
        let indices = lua.create_table()?;
        indices.set_metatable(Some(lua.create_table_from([("__mode", "k")])?))?;
        Ok(FunctionLocations { indices, locations: Vec::new() })
    }

    /// The file and the line at which a function starts.
    pub(super) fn location_of(&mut self, function: &Function) -> &str {
        if let Ok(Some(index)) = self.indices.raw_get::<Option<usize>>(function) {
            return &self.locations[index];
        }
        if self.locations.len() >= MAX_LOCATIONS && self.indices.clear().is_ok() {
            self.locations.clear();
        }
        let info = function.info();
        let (file, line) = (info.short_src.unwrap_or_default(), info.line_defined.unwrap_or(0));
        let location = format!("{file}:{}", line.max(1));
        let index =
            self.locations.iter().position(|known| *known == location).unwrap_or_else(|| {
                self.locations.push(location);
                self.locations.len() - 1
            });
        // If Lua has no memory left for this entry, the location is worked out again next time.
        _ = self.indices.raw_set(function, index);
        &self.locations[index]
    }
}
