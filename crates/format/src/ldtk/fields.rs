//! Converts the fields of entities and levels to properties.

use super::parse::color;
use super::reader::Reader;
use super::schema::Field;
use crate::import::ImportError;
use serde_json::Value;
use tilewright_store::{Properties, Property};

impl Reader<'_, '_> {
    /// Adds `fields` to `properties`. A `Point` field counts cells of `grid` pixels from the map
    /// pixel `origin`.
    pub(super) fn add_fields(
        &self,
        properties: &mut Properties,
        fields: &[Field],
        origin: [i64; 2],
        grid: i64,
    ) -> Result<(), ImportError> {
        for Field { identifier, kind, value, .. } in fields {
            let kind =
                kind.strip_prefix("Array<").and_then(|kind| kind.strip_suffix('>')).unwrap_or(kind);
            let value = self.property(kind, value, origin, grid);
            let named = |error: ImportError| {
                ImportError::new(error.kind, format!("field {identifier:?}: {}", error.cause))
            };
            properties.set(identifier, value.map_err(named)?);
        }
        Ok(())
    }

    fn property(
        &self,
        kind: &str,
        value: &Value,
        origin: [i64; 2],
        grid: i64,
    ) -> Result<Property, ImportError> {
        Ok(match (kind, value) {
            (_, Value::Null) => Property::Unset,
            (_, Value::Bool(flag)) => Property::Bool(*flag),
            (_, Value::Number(number)) => match number.as_i64() {
                Some(whole) if kind != "Float" => Property::Int(whole),
                _ => number.as_f64().map_or(Property::Unset, Property::Float),
            },
            ("Color", Value::String(text)) => {
                color(Some(text))?.map_or(Property::Unset, Property::Color)
            }
            ("FilePath", Value::String(path)) => Property::File(path.clone()),
            (_, Value::String(text)) => Property::Text(text.clone()),
            (_, Value::Array(items)) => {
                let items = items.iter().map(|item| self.property(kind, item, origin, grid));
                Property::List(items.collect::<Result<_, _>>()?)
            }
            // An entity outside this map has no object id, so the property holds its iid.
            ("EntityRef", _) if let Some(iid) = value["entityIid"].as_str() => self
                .entity_ids
                .get(iid)
                .map_or_else(|| Property::Text(iid.to_owned()), |&id| Property::Object(id)),
            (_, Value::Object(members)) => {
                let mut all = Properties::default();
                all.set_class(crate::error::shortened(kind));
                for (name, member) in members {
                    all.set(name, self.property("", member, origin, grid)?);
                }
                for ((from, to), start) in
                    [("cx", "x"), ("cy", "y")].into_iter().zip(origin).filter(|_| kind == "Point")
                {
                    let pixel = value[from]
                        .as_i64()
                        .map(|line| line.saturating_mul(grid).saturating_add(start));
                    pixel.into_iter().for_each(|pixel| {
                        all.set(to, Property::Int(pixel.div_euclid(self.cell_side)))
                    });
                }
                Property::Class(all)
            }
        })
    }
}
