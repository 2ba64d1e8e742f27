//! Reading text files that people write, with errors that say where and why.

mod draft;

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

pub use draft::{check_writable, replace};
use encoding_rs::UTF_8;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};

/// The version of every format that this release writes.
pub const FORMAT: u32 = 1;

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileError {
    /// The file, if what read it was given a path and does not name that itself.
    pub file: Option<PathBuf>,
    /// The line, counted from 1, where that is known.
    pub line: Option<usize>,
    /// The path to the field, such as `walk.speed`, where there is one.
    pub field: Option<String>,
    /// Why it was refused.
    pub reason: String,
}

impl FileError {
    /// A fault of the file as a whole.
    pub fn new(reason: impl fmt::Display) -> Self {
        Self { file: None, line: None, field: None, reason: reason.to_string() }
    }

    /// A fault in one field.
    pub fn in_field(field: impl Into<String>, reason: impl fmt::Display) -> Self {
        Self { field: Some(field.into()), ..Self::new(reason) }
    }

    /// The same fault, on a line.
    #[must_use]
    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The same fault, in the file at `path`.
    #[must_use]
    pub fn in_file(self, path: &Path) -> Self {
        Self { file: Some(path.to_owned()), ..self }
    }

    fn at_path(path: &serde_path_to_error::Path, reason: impl fmt::Display) -> Self {
        let field = path.to_string();
        let field = field.trim_end_matches(['.', '?']);
        // Absurd nesting gives an absurdly long path.
        let field = (!field.is_empty()).then(|| field.chars().take(80).collect());
        Self { field, ..Self::new(reason) }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(formatter, "{}: ", file.display())?;
        }
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        if let Some(field) = &self.field {
            write!(formatter, "`{field}`: ")?;
        }
        formatter.write_str(&self.reason)
    }
}

impl std::error::Error for FileError {}

/// Reads a text file of at most `most_bytes`.
///
/// # Errors
/// If it cannot be read, or [`decode`] refuses it.
pub fn read(path: &Path, most_bytes: usize) -> Result<String, FileError> {
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).map_err(FileError::new)?;
    file.take(most_bytes as u64 + 1).read_to_end(&mut bytes).map_err(FileError::new)?;
    decode(&bytes, most_bytes)
}

/// Text from UTF-8, or from UTF-16 with a byte-order mark, with any line ends.
///
/// # Errors
/// If it is empty, larger than `most_bytes`, or in another encoding.
pub fn decode(bytes: &[u8], most_bytes: usize) -> Result<String, FileError> {
    if bytes.len() > most_bytes {
        return Err(FileError::new(format_args!(
            "the file is larger than the limit of {most_bytes} bytes"
        )));
    }
    let (text, encoding, is_malformed) = UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') {
        let name = encoding.name();
        return Err(FileError::new(format_args!("the text is not valid {name}; save it as UTF-8")));
    }
    if text.trim().is_empty() {
        return Err(FileError::new("the file is empty"));
    }
    // Text pasted from a web page brings no-break spaces, which nobody can see to remove.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " "))
}

/// Checks a file's `format` field.
///
/// # Errors
/// If this release does not read that format.
pub fn check_format(format: impl fmt::Display) -> Result<(), FileError> {
    let reason = match format.to_string() {
        given if given == FORMAT.to_string() => return Ok(()),
        given if given.parse::<u32>().is_ok() => {
            format!("it is {given}, but this version reads format {FORMAT}")
        }
        given => format!("it is {given}, but must be a plain whole number, such as {FORMAT}"),
    };
    Err(FileError::in_field("format", reason))
}

/// Parses one JSON value.
///
/// # Errors
/// If it is not well formed, or does not fit `T`.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, FileError> {
    let placed = |fault: FileError, error: &serde_json::Error| {
        let reason =
            fault.reason.rsplit_once(" at line ").map_or(&*fault.reason, |(reason, _)| reason);
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let found = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
        let reason = match reason {
            _ if error.is_eof() => "the file ends too soon; it may have been cut".to_owned(),
            // This is what a comment, a NaN or a code fence gets.
            "expected value" => format!("`{found:.12}` is no JSON value"),
            reason => reason.to_owned(),
        };
        FileError { line: Some(error.line()), reason, ..fault }
    };
    let mut json = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut json)
        .map_err(|error| placed(FileError::at_path(error.path(), error.inner()), error.inner()))?;
    json.end().map_err(|error| placed(FileError::new(&error), &error))?;
    Ok(value)
}

/// The same for an object with a `format`. A file from a later release is likely to have unknown fields too, and its format
/// is the better thing to tell.
///
/// # Errors
/// As [`from_json`].
pub fn from_versioned_json<T: DeserializeOwned>(text: &str) -> Result<T, FileError> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: serde_json::Number,
    }
    from_json(text).map_err(|error| {
        serde_json::from_str(text)
            .ok()
            .and_then(|it: Versioned| check_format(it.format).err())
            .unwrap_or(error)
    })
}

/// Parses a TOML file whose `format` field is checked here and is no part of `T`. `check` can
/// refuse a value by its field, and the line is then looked up.
///
/// # Errors
/// If it is not well formed, has another format, does not fit `T` or fails `check`.
pub fn from_toml<T: DeserializeOwned>(
    text: &str,
    check: impl FnOnce(&T) -> Result<(), FileError>,
) -> Result<T, FileError> {
    let line_at =
        |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let placed = |fault: FileError, error: &toml::de::Error| FileError {
        line: error.span().map(|span| line_at(span.start)),
        ..fault
    };
    let mut table =
        DeTable::parse(text).map_err(|error| placed(FileError::new(error.message()), &error))?;
    let missing = || {
        FileError::in_field(
            "format",
            format_args!("it is missing; start the file with `format = {FORMAT}`"),
        )
    };
    let format = table.get_mut().remove("format").ok_or_else(missing)?;
    check_format(&text[format.span()])
        .map_err(|fault| fault.on_line(line_at(format.span().start)))?;

    let value = serde_path_to_error::deserialize(toml::de::Deserializer::from(table.clone()))
        .map_err(|error| {
            placed(FileError::at_path(error.path(), error.inner().message()), error.inner())
        })?;
    check(&value).map_err(|fault| {
        let line =
            fault.field.as_deref().and_then(|field| offset_of(table.get_ref(), field)).map(line_at);
        FileError { line, ..fault }
    })?;
    Ok(value)
}

fn offset_of(table: &DeTable, field: &str) -> Option<usize> {
    match field.split_once('.') {
        Some((group, rest)) => match table.get(group)?.get_ref() {
            DeValue::Table(group) => offset_of(group, rest),
            _ => None,
        },
        None => Some(table.get(field)?.span().start),
    }
}

/// Writes `value` as TOML that [`from_toml`] reads.
///
/// # Errors
/// If TOML cannot hold it.
pub fn to_toml(value: &impl serde::Serialize) -> Result<String, FileError> {
    Ok(format!("format = {FORMAT}\n\n{}", toml::to_string(value).map_err(FileError::new)?))
}
