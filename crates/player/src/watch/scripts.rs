//! Finds the scripts that have changed, and runs them again.

use crate::PlayError;
use crate::platform::watcher::ChangedFiles;
use crate::runtime::Runtime;

/// The paths in the project of the component files and the required modules that have changed.
pub(super) fn changed(runtime: &Runtime, changes: &ChangedFiles) -> Vec<String> {
    let project = &runtime.stage.borrow().project;
    let components = project.component_scripts().unwrap_or_default();
    let modules = runtime.sandbox.reloader.iter().flat_map(|it| it.modules().unwrap_or_default());
    let files = components.into_iter().map(|name| format!("component_types/{name}")).chain(modules);
    files.filter(|file| changes.include(&project.root.join(file))).collect()
}

/// Runs a file again, and then the files that may have copied its values.
pub(super) fn reload(runtime: &Runtime, file: &str) -> Result<(), PlayError> {
    let (project, mut files, mut next) =
        (runtime.stage.borrow().project.clone(), vec![file.to_owned()], 0);
    // A broken file that has been deleted is no longer a problem.
    if !project.files.is_file(&project.root.join(file)) {
        return Ok(());
    }
    while let Some(file) = files.get(next).cloned() {
        let path =
            project.resolve("", &file).map_err(|error| PlayError::file(&project.root, error))?;
        runtime.sandbox.run_file(&path, &file)?;
        for dependent in
            runtime.sandbox.reloader.iter().flat_map(|it| it.dependents(&file).unwrap_or_default())
        {
            files.extend((!files.contains(&dependent)).then_some(dependent));
        }
        next += 1;
    }
    Ok(())
}

/// The scripts that have run until now count as good.
pub(super) fn keep_reloads(runtime: &Runtime) {
    runtime.sandbox.reloader.iter().for_each(|it| _ = it.keep());
}

/// Returns whether there were earlier scripts to go back to.
pub(super) fn take_back_reloads(runtime: &Runtime) -> bool {
    runtime.sandbox.reloader.iter().any(|it| it.take_back().unwrap_or(false))
}
