//! Telling a generated file from one that somebody has edited since.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

/// The checksum of each file as it was last generated.
pub struct Ledger {
    path: PathBuf,
    sums: BTreeMap<PathBuf, u32>,
    overwrites: bool,
}

impl Ledger {
    pub fn open(path: PathBuf, overwrites: bool) -> io::Result<Self> {
        Ok(Self { sums: serde_json::from_slice(&std::fs::read(&path)?)?, path, overwrites })
    }

    /// Writes a generated file, unless that would lose an edit.
    pub fn write(&mut self, file: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
        let (file, sum) = (file.as_ref(), crc32fast::hash(bytes));
        let present =
            file.exists().then(|| std::fs::read(file)).transpose()?.map(|it| crc32fast::hash(&it));
        if !self.overwrites
            && present.is_some_and(|it| it != sum && self.sums.get(file) != Some(&it))
        {
            tracing::warn!(
                "{} has been edited, so it is kept. --overwrite makes it again.",
                file.display()
            );
            return Ok(());
        }
        std::fs::write(file, bytes)?;
        self.sums.insert(file.to_owned(), sum);
        std::fs::write(&self.path, serde_json::to_string_pretty(&self.sums)? + "\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    #[case::as_generated("first", false, "second")]
    #[case::edited("edited", false, "edited")]
    #[case::edited_and_asked("edited", true, "second")]
    fn an_edit_is_overwritten_only_when_that_is_asked_for(
        #[case] present: &str,
        #[case] overwrites: bool,
        #[case] want: &str,
    ) {
        let folder = tempfile::tempdir().unwrap();
        let [path, file] = ["ledger.json", "level.rgs"].map(|name| folder.path().join(name));
        std::fs::write(&path, "{}").unwrap();
        Ledger::open(path.clone(), false).unwrap().write(&file, b"first").unwrap();
        std::fs::write(&file, present).unwrap();
        Ledger::open(path, overwrites).unwrap().write(&file, b"second").unwrap();
        assert_eq!(std::fs::read_to_string(file).unwrap(), want);
    }
}
