//! Projects and exports as text: RON or JSON in, tidy RON or JSON out.

mod layout;
mod spot;
mod syntax;
mod tokens;
mod wanted;

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use ron::extensions::Extensions;

use self::syntax::Parser;
use self::tokens::{Token, tokens};
use crate::limits::{FORMAT_VERSION, PROJECT_BYTES};
use crate::problem::{Code, Item, Problem};
use crate::project::Project;

/// Reads a project or an export, in RON or JSON.
///
/// Only the syntax and the version are checked here; see [`check`](crate::check) for the rest.
pub fn read(bytes: &[u8]) -> Result<Project, Problem> {
    within_limit(bytes)?;
    let text = decode(bytes);
    parse(&text, if text.trim_start().starts_with('{') { Parser::JSON } else { Parser::RON })
}

/// As [`read`], for JSON in UTF-8 only.
pub(crate) fn read_json(bytes: &[u8]) -> Result<Project, Problem> {
    within_limit(bytes)?;
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}');
    if !text.trim_start().starts_with('{') {
        return Err(Problem::new(
            Code::Syntax,
            Item::File,
            "the file is not JSON. Export it under a name that ends in .json.",
        ));
    }
    parse(text, Parser::JSON)
}

fn within_limit(bytes: &[u8]) -> Result<(), Problem> {
    if bytes.len() as u64 > PROJECT_BYTES {
        let message = "the file is larger than 64 MiB, which is the limit. Split the project.";
        return Err(Problem::new(Code::OverLimit, Item::File, message));
    }
    Ok(())
}

fn parse(text: &str, parser: Parser) -> Result<Project, Problem> {
    let parsed = syntax::parse(text, parser);
    // A later format may hold anything, so its version outranks whatever failed to parse.
    let version = parsed.as_ref().map_or_else(|_| declared_version(text), |project| Some(project.version.into()));
    match version {
        Some(version) if version > u64::from(FORMAT_VERSION) => {
            let message = format!(
                "the file has format version {version}, and this Chunkwright reads up to version {FORMAT_VERSION}. \
                 Update Chunkwright to open it."
            );
            Err(Problem::new(Code::NewerVersion, Item::File, message))
        }
        Some(0) => Err(Problem::new(Code::BadNumber, Item::File, "there is no format version 0. Write `version: 1`.")),
        _ => parsed.map(|project| Project { version: FORMAT_VERSION, ..project }.in_order()),
    }
}

/// The project as the editor saves it: in its own order, without defaults, an item a line.
pub fn to_ron(project: &Project) -> String {
    layout::lay_out(&options().to_string(&project.as_written()).expect("RON can hold every project"))
}

/// The project as JSON, with the same fields as in RON and, from format 2 on, their `order`.
pub fn to_json(project: &Project) -> String {
    let written = project.as_written();
    bare_json(&if written.version > 1 { written.with_order() } else { written })
}

pub(crate) fn bare_json(written: &Project) -> String {
    serde_json::to_string_pretty(written).expect("JSON can hold every project") + "\n"
}

/// Whether the file has comments, which [`to_ron`] would not write back.
pub fn has_comments(bytes: &[u8]) -> bool {
    tokens(&decode(bytes)).any(|token| token == Token::Comment)
}

/// Text as people save it, with `\n` for every line end: UTF-8 or UTF-16, with or without a
/// byte-order mark, or else Windows-1252.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=0x7f, 0, ..]) => UTF_16LE,
        (None, [0, 1..=0x7f, ..]) => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, _) = encoding.decode_with_bom_removal(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// The number after `version` at the top of a file that may not parse.
fn declared_version(text: &str) -> Option<u64> {
    let mut depth = 0;
    let mut rest = tokens(text).filter(|&token| token != Token::Comment);
    while let Some(token) = rest.next() {
        match token {
            Token::Open(_) => depth += 1,
            Token::Close(_) => depth -= 1,
            Token::Word("version") | Token::Text("\"version\"") if depth == 1 => {
                if let (Some(Token::Colon), Some(Token::Word(number))) = (rest.next(), rest.next()) {
                    return number.parse::<f64>().ok().map(|version| version as u64);
                }
            }
            _ => {}
        }
    }
    None
}
