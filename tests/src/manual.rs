//! The examples in the README and under `docs/`.

use std::fs;
use std::path::Path;

/// A fenced block.
#[derive(Clone, Debug)]
pub struct Block {
    /// The name of its page's file.
    pub page: String,
    /// What follows the opening fence.
    pub language: String,
    /// Its lines.
    pub text: String,
    /// The path in a `<!-- file: PATH -->` line right above it.
    pub file: Option<String>,
}

/// Every block, page by page and in order.
pub fn blocks() -> Vec<Block> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let docs = fs::read_dir(root.join("docs")).expect("there is a manual").flatten();
    let mut pages: Vec<_> = docs.map(|file| file.path()).collect();
    pages.retain(|path| path.extension().is_some_and(|ending| ending == "md"));
    // These need another workspace, or another engine, and are tested there.
    pages.retain(|path| !path.ends_with("bevy.md") && !path.ends_with("c.md"));
    pages.sort();
    [root.join("README.md")].iter().chain(&pages).flat_map(|page| blocks_in(page)).collect()
}

fn blocks_in(path: &Path) -> Vec<Block> {
    let text = fs::read_to_string(path).expect("a page is text");
    let parts: Vec<_> = text.split("\n```").collect();
    let block = |[prose, fenced]: &[&str; 2]| {
        let (language, text) = fenced.split_once('\n').expect("no block is empty");
        let file = prose.lines().last().and_then(|line| line.strip_prefix("<!-- file: "));
        Block {
            page: path.file_name().unwrap_or_default().display().to_string(),
            language: language.to_owned(),
            text: text.to_owned(),
            file: file.map(|file| file.trim_end_matches(" -->").to_owned()),
        }
    };
    parts.as_chunks().0.iter().map(block).collect()
}

/// The text of the blocks in one language on one page, of which there must be some.
pub fn examples(page: &str, language: &str) -> Vec<String> {
    let wanted = blocks().into_iter().filter(|it| it.page == page && it.language == language);
    let texts: Vec<_> = wanted.map(|block| block.text).collect();
    assert!(!texts.is_empty(), "{page} has no {language}");
    texts
}
