use tilewright::lua::mlua::{self, Function, Lua, Table};

/// With `load`, scripts can name any number of files.
const MAX_PLACES: usize = 4096;

/// Remembers where functions are defined, since asking Lua takes several allocations.
pub(super) struct Definitions {
    /// From a function to its index in `places`. The keys are weak.
    indices: Table,
    places: Vec<String>,
}

impl Definitions {
    pub(super) fn new(lua: &Lua) -> mlua::Result<Definitions> {
        let indices = lua.create_table()?;
        indices.set_metatable(Some(lua.create_table_from([("__mode", "k")])?))?;
        Ok(Definitions { indices, places: Vec::new() })
    }

    /// The file and the line at which a function starts.
    pub(super) fn place_of(&mut self, function: &Function) -> &str {
        if let Ok(Some(index)) = self.indices.raw_get::<Option<usize>>(function) {
            return &self.places[index];
        }
        if self.places.len() >= MAX_PLACES && self.indices.clear().is_ok() {
            self.places.clear();
        }
        let info = function.info();
        let (file, line) = (info.short_src.unwrap_or_default(), info.line_defined.unwrap_or(0));
        let place = format!("{file}:{}", line.max(1));
        let index = self.places.iter().position(|known| *known == place).unwrap_or_else(|| {
            self.places.push(place);
            self.places.len() - 1
        });
        // If Lua has no memory left for this, the place is worked out again next time.
        _ = self.indices.raw_set(function, index);
        &self.places[index]
    }
}
