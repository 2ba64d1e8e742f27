//! Lists the files under `data`, so that the binary carries them and runs from anywhere.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data");
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new("data") {
        let path = entry?.into_path();
        if path.is_file() && path.extension().is_none_or(|it| it != "registry") {
            files.push(path);
        }
    }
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
