//! Lists the files under `data`, so that the binary carries them and runs from anywhere.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn files_under(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files_under(&path, found)?;
        } else if path.extension().is_none_or(|extension| extension != "registry") {
            found.push(path);
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data");
    let mut files = Vec::new();
    files_under(Path::new("data"), &mut files)?;
    files.sort();
    let row = |path: &PathBuf| {
        let name = path.to_string_lossy().replace('\\', "/");
        format!(
            "({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {name:?}))),\n"
        )
    };
    let list = format!("&[\n{}]", files.iter().map(row).collect::<String>());
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("data.rs"), list)
}
