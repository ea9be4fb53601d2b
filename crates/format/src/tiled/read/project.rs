//! Finds the `.tiled-project` file that a map belongs to.

use super::classes::Classes;
use crate::LoadErrorKind::OutOfRange;
use crate::import::{ImportError, Importer};
use crate::paths;
use crate::tiled::syntax::json_file;
use serde_json::Value;

const ENDING: &str = ".tiled-project";

struct Project {
    path: String,
    types: Value,
    /// Whether the map lies in one of the project's folders.
    has_map: bool,
}

/// Reads the classes of a map's project. That is the project in the map's own folder, or else the
/// nearest one above it whose folders include the map. `paths` are the map's path, and the path
/// that file properties are made relative to.
///
/// Tiled also opens a map without its project, so an error in the project is only noted in
/// `left_out`.
pub(super) fn classes_for(
    paths: [&str; 2],
    importer: &mut Importer<'_>,
    left_out: &mut Vec<String>,
) -> Classes {
    find_classes(paths, importer).unwrap_or_else(|error| {
        left_out.push(format!("it has no class defaults: {}", error.cause));
        Classes::default()
    })
}

/// Lists the project files in the folder of `map`, and then in each folder above it.
pub(in crate::tiled) fn project_files(map: &str, importer: &Importer<'_>) -> Vec<Vec<String>> {
    let in_folder = |steps| {
        let up = "../".repeat(steps);
        let names = importer.list(&paths::resolve(map, &up)).unwrap_or_default().into_iter();
        let names = names.filter(|name| name.to_ascii_lowercase().ends_with(ENDING));
        names.map(|name| paths::resolve(map, &format!("{up}{name}"))).collect()
    };
    (0..paths::absolute(map).matches('/').count().max(1)).map(in_folder).collect()
}

fn find_classes(
    [map, base]: [&str; 2],
    importer: &mut Importer<'_>,
) -> Result<Classes, ImportError> {
    let absolute_map = paths::absolute(map);
    for (steps, files) in project_files(map, importer).into_iter().enumerate() {
        let projects = files.into_iter().map(|path| read(path, &absolute_map, importer));
        let mut projects = projects.collect::<Result<Vec<_>, _>>()?;
        if steps > 0 || projects.iter().any(|project| project.has_map) {
            projects.retain(|project| project.has_map);
        }
        let Some(first) = projects.first() else { continue };
        if let Some(other) = projects.iter().find(|other| other.types != first.types) {
            let (first, other) = (&first.path, &other.path);
            let cause = format!("it may belong to {first} or to {other}, whose classes differ");
            return Err(ImportError::new(OutOfRange, cause));
        }
        return Classes::new(&first.types, [&first.path, base], importer);
    }
    Ok(Classes::default())
}

/// Reads the project at `path`. `map` is the absolute path of the map.
fn read(path: String, map: &str, importer: &mut Importer<'_>) -> Result<Project, ImportError> {
    let mut file = json_file(&path, &importer.read(&path)?)?;
    let mut folders = file["folders"].as_array().into_iter().flatten().filter_map(Value::as_str);
    let holds_map = |folder| {
        let folder = paths::absolute(&paths::resolve(&path, folder));
        map.starts_with(&format!("{}/", folder.trim_end_matches('/')))
    };
    let has_map = folders.any(holds_map);
    Ok(Project {
        types: file.get_mut("propertyTypes").map(Value::take).unwrap_or_default(),
        has_map,
        path,
    })
}
