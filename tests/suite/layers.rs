//! The source keeps to the layout in docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let own = |path: PathBuf| if path.is_dir() { sources(&path) } else { vec![path] };
    paths.flat_map(own).filter(|path| path.extension().is_some_and(|own| own == "rs")).collect()
}

/// The names that follow `prefix` in the code of a file, apart from its comments and re-exports.
fn named_after(prefix: &str, file: &Path) -> Vec<String> {
    let text = fs::read_to_string(file).unwrap();
    let is_code = |line: &&str| !line.starts_with("//") && !line.starts_with("pub use crate::");
    let paths =
        text.lines().map(str::trim).filter(is_code).flat_map(|line| line.split(prefix).skip(1));
    let names = paths.flat_map(|path| match path.strip_prefix('{') {
        Some(several) => several.split(", ").collect(),
        None => vec![path],
    });
    names
        .map(|name| name.chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect())
        .collect()
}

#[test]
fn each_part_imports_only_from_those_above_it() {
    let manual = fs::read_to_string("docs/architecture.md").unwrap();
    let table = manual.split("## Layout").nth(1).unwrap().split("\n## ").next().unwrap();
    let cells = table.lines().filter_map(|row| row.strip_prefix("| `")?.split(" |").next());
    let order: Vec<&str> =
        cells.flat_map(|cell| cell.split(", ")).map(|part| part.trim_matches(['`', '/'])).collect();
    let rank =
        |part: &str| order.iter().position(|&own| own == part).unwrap_or_else(|| panic!("{part}"));
    for file in sources(Path::new("src")) {
        let part = Path::new(file.iter().nth(1).unwrap()).file_stem().unwrap().to_str().unwrap();
        if part != "lib" && !file.iter().any(|part| part == "tests" || part == "tests.rs") {
            for import in named_after("crate::", &file) {
                assert!(rank(&import) <= rank(part), "{} imports {import}", file.display());
            }
        }
    }
}

#[test]
fn no_files_of_a_folder_import_each_other_in_a_circle() {
    let mut imports = BTreeMap::<PathBuf, BTreeSet<PathBuf>>::new();
    for file in sources(Path::new("src")) {
        let own = if file.ends_with("mod.rs") {
            file.parent().unwrap().to_owned()
        } else {
            file.with_extension("")
        };
        let siblings =
            named_after("use super::", &file).into_iter().map(|name| own.with_file_name(name));
        imports.insert(own.clone(), siblings.filter(|other| *other != own).collect());
    }
    while let Some(leaf) =
        imports.iter().find(|(_, own)| own.iter().all(|other| !imports.contains_key(other)))
    {
        imports.remove(&leaf.0.clone());
    }
    assert_eq!(imports.keys().collect::<Vec<_>>(), Vec::<&PathBuf>::new());
}
