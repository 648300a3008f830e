//! Turns a parser's error into a problem that says where, why and what to do, in the words of the format.

use ron::Error;

use super::spot::{Spot, short};
use super::tokens::Token;
use super::wanted::Wanted;
use crate::problem::{Code, Item, Problem, nearest_name};
use crate::project::{BAD_NUMBER, Project};

const CUT_SHORT: &str = "the file ends too early. Close its open brackets, or restore the rest of it";

/// Why a parser gave up, whichever it was.
enum Fault {
    Wanted(Wanted),
    /// How many values the brackets should hold, if that is known, and whether they hold more.
    Count {
        wanted: Option<usize>,
        has_more: bool,
    },
    UnknownField {
        found: String,
        known: Vec<String>,
    },
    UnknownChoice {
        found: String,
        known: Vec<String>,
    },
    Escape,
    /// A comma or a closing bracket should have come.
    NoEnd,
    /// A whole cause, with its way out.
    Said(String),
    Other,
}

/// A notation with its parser, so that a program which reads only JSON links no other.
#[derive(Clone, Copy)]
pub(super) struct Parser {
    notation: Notation,
    attempt: fn(&str) -> Result<Project, Failure>,
}

impl Parser {
    pub const RON: Self = Self {
        notation: Notation::Ron,
        attempt: |text| super::options().from_str(text).map_err(|error| from_ron(error, text)),
    };
    pub const JSON: Self = Self {
        notation: Notation::Json,
        attempt: |text| serde_json::from_str(text).map_err(|error| from_json(&error, text)),
    };
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    Ron,
    Json,
}

struct Failure {
    fault: Fault,
    /// In the token that is at fault, or just before it.
    byte: usize,
}

pub(super) fn parse(text: &str, parser: Parser) -> Result<Project, Problem> {
    (parser.attempt)(text).map_err(|Failure { fault, byte }| {
        if let Some(line) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
            let cause = "this is an unresolved merge conflict. Keep one side, and delete the lines with <<<<<<<, ======= and >>>>>>>";
            return problem(Code::Syntax, (line + 1, 1), cause);
        }
        let code = if matches!(&fault, Fault::Said(said) if said.starts_with(BAD_NUMBER)) { Code::BadNumber } else { Code::Syntax };
        match (Spot::at(text, byte), fault) {
            _ if text.trim().is_empty() => problem(code, (1, 1), "the file is empty. The smallest project is `(version: 1)`"),
            (Some(spot), fault) => problem(code, place(text, spot.bytes.start), &cause(text, parser, &spot, fault)),
            (None, Fault::Said(said)) => problem(code, place(text, byte), &said),
            (None, _) => problem(code, place(text, byte), CUT_SHORT),
        }
    })
}

fn from_ron(error: ron::error::SpannedError, text: &str) -> Failure {
    let start = line_start(text, error.span.end.line);
    let end = start + text[start..].chars().take(error.span.end.col - 1).map(char::len_utf8).sum::<usize>();
    let owned = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();
    let ahead = |fault| Failure { fault, byte: end };
    // These come once the token has been read, and perhaps the comma after it.
    let read = text[..end].trim_end_matches(|letter: char| letter == ',' || letter.is_whitespace());
    let behind = |fault| Failure { fault, byte: read.len().saturating_sub(1) };
    match error.code {
        Error::ExpectedFloat => ahead(Fault::Wanted(Wanted::Number)),
        Error::ExpectedInteger => ahead(Fault::Wanted(Wanted::Whole)),
        Error::ExpectedBoolean => ahead(Fault::Wanted(Wanted::Switch)),
        Error::ExpectedString => ahead(Fault::Wanted(Wanted::Text)),
        Error::ExpectedArray => ahead(Fault::Wanted(Wanted::List)),
        Error::ExpectedMap => ahead(Fault::Wanted(Wanted::Named)),
        Error::ExpectedStructLike => ahead(Fault::Wanted(Wanted::Row)),
        Error::ExpectedNamedStructLike(name) => ahead(Fault::Wanted(Wanted::of_struct(name))),
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => ahead(Fault::Wanted(Wanted::Choice)),
        Error::ExpectedDifferentStructName { expected, .. } => behind(Fault::Wanted(Wanted::of_struct(expected))),
        Error::IntegerOutOfBounds | Error::InvalidIntegerDigit { .. } => behind(Fault::Wanted(Wanted::Whole)),
        Error::InvalidValueForType { expected, .. } => behind(Fault::Wanted(Wanted::of_serde(&expected))),
        Error::ExpectedDifferentLength { expected, .. } => ahead(too_few(&expected)),
        Error::NoSuchStructField { expected, found, .. } => {
            behind(Fault::UnknownField { found, known: owned(expected) })
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            behind(Fault::UnknownChoice { found, known: owned(expected) })
        }
        Error::MissingStructField { field, .. } => ahead(missing(field)),
        Error::DuplicateStructField { field, .. } => behind(twice(field)),
        Error::InvalidEscape(_) => behind(Fault::Escape),
        Error::ExpectedStructLikeEnd => ahead(Fault::Count { wanted: None, has_more: true }),
        Error::ExpectedComma | Error::ExpectedArrayEnd | Error::ExpectedMapEnd => ahead(Fault::NoEnd),
        Error::ExpectedMapColon => behind(Fault::Said("a colon must follow this name. Add one".to_owned())),
        Error::ExpectedStringEnd => ahead(Fault::Said("this text has no closing quote. Add one".to_owned())),
        Error::Message(message) => behind(Fault::Said(message)),
        Error::Eof => Failure { fault: Fault::Other, byte: text.len() },
        _ => ahead(Fault::Other),
    }
}

/// serde_json tells its errors apart only in words.
fn from_json(error: &serde_json::Error, text: &str) -> Failure {
    let whole = error.to_string();
    let words = whole.rsplit_once(" at line ").map_or(whole.as_str(), |(cause, _)| cause);
    let mut quoted = words.split('`').skip(1).step_by(2).map(str::to_owned);
    let (found, expected) = (quoted.next().unwrap_or_default(), words.rsplit(", expected ").next().unwrap_or_default());
    let fault = match words.split([':', '`']).next().unwrap_or_default().trim() {
        "unknown field" => Fault::UnknownField { found, known: quoted.collect() },
        "unknown variant" => Fault::UnknownChoice { found, known: quoted.collect() },
        "missing field" => missing(&found),
        "duplicate field" => twice(&found),
        "invalid type" | "invalid value" => Fault::Wanted(Wanted::of_serde(expected)),
        "expected value" => Fault::Wanted(Wanted::Choice),
        "invalid escape" => Fault::Escape,
        "trailing characters" => Fault::Count { wanted: None, has_more: true },
        "trailing comma" => Fault::Said("JSON allows no comma before a closing bracket. Remove it".to_owned()),
        "expected" => Fault::NoEnd,
        kind if kind.starts_with("invalid length") => too_few(expected),
        _ if error.is_data() => Fault::Said(words.to_owned()),
        _ => Fault::Other,
    };
    let byte = (line_start(text, error.line()) + error.column()).saturating_sub(1);
    Failure { fault, byte: if error.is_eof() { text.len() } else { byte } }
}

fn too_few(expected: &str) -> Fault {
    match Wanted::of_serde(expected) {
        Wanted::Fields => Fault::Wanted(Wanted::Fields),
        _ => Fault::Count { wanted: expected.split(' ').find_map(|word| word.parse().ok()), has_more: false },
    }
}

fn missing(field: &str) -> Fault {
    Fault::Said(format!("the field `{field}` is required here. Add it"))
}

fn twice(field: &str) -> Fault {
    Fault::Said(format!("the field `{field}` is given twice. Keep one"))
}

fn cause(text: &str, parser: Parser, spot: &Spot<'_>, fault: Fault) -> String {
    let notation = parser.notation;
    let (subject, object) = (spot.subject(), spot.object());
    if let Some(cause) = bad_number(spot).filter(|_| !matches!(fault, Fault::Said(_))) {
        return cause;
    }
    match fault {
        Fault::Wanted(Wanted::Choice) => match choices(text, parser, spot) {
            Some(known) => no_choice(spot, notation, &known),
            None => unreadable(spot, notation),
        },
        Fault::Wanted(wanted) => format!("{subject} cannot take {object} here. Write {}", wanted.in_words(notation)),
        Fault::Count { has_more: true, .. } if spot.is_value() && spot.field.is_some() => {
            format!("{subject} has too many values. Remove one, or write a decimal with a point, as in 0.5")
        }
        Fault::Count { wanted: Some(count), .. } => format!("{subject} has too few values. Write {count}"),
        Fault::UnknownChoice { found, known } => match nearest(&found, &known) {
            Some(nearest) => format!(
                "unknown choice `{}`. Did you mean `{nearest}`? {subject} takes {}",
                short(&found),
                known.join(", ")
            ),
            None => no_choice(spot, notation, &known),
        },
        Fault::UnknownField { found, known } => {
            let cure =
                nearest(&found, &known).map_or("Remove it.".to_owned(), |name| format!("Did you mean `{name}`?"));
            format!("unknown field `{}`. {cure} Known here: {}", short(&found), known.join(", "))
        }
        Fault::Escape => format!(
            "a backslash in {object} starts an escape. Write / in a path, and \\\\ for a backslash in other text"
        ),
        Fault::Said(said) if said.starts_with(BAD_NUMBER) => said.replacen("this", &subject, 1),
        Fault::Said(said) => said,
        // RON reads the digits of a whole number, and stops at the point.
        Fault::NoEnd | Fault::Count { .. } if spot.is_value() && spot.is_number() => {
            cause(text, parser, spot, Fault::Wanted(Wanted::Whole))
        }
        Fault::NoEnd if !matches!(spot.token, Token::Close(_)) => {
            format!("{object} cannot come here. Look for a missing comma or colon before it")
        }
        Fault::Count { .. } | Fault::NoEnd | Fault::Other => unreadable(spot, notation),
    }
}

/// What is wrong with a number that was typed as people write them, whatever a parser made of it.
fn bad_number(spot: &Spot<'_>) -> Option<String> {
    let starts_as_number =
        |word: &str| word.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit());
    let Token::Word(word) = spot.token else { return None };
    if !starts_as_number(word) || spot.after == Some(Token::Colon) {
        return None;
    }
    if let [Some(Token::Colon), Some(Token::Word(first)), Some(Token::Comma)] = spot.before
        && starts_as_number(first)
    {
        let (first, word) = (short(first), short(word));
        let or_thousands =
            if word.len() == 3 { format!(", or `{first}{word}` if it parts thousands") } else { String::new() };
        return Some(format!(
            "`{first},{word}` has a comma, which ends a value. Write a decimal point, as in `{first}.{word}`{or_thousands}"
        ));
    }
    let (subject, object) = (spot.subject(), spot.object());
    match word.parse::<f64>() {
        Err(_) => {
            Some(format!("{subject} has {object}, which is no number. Write digits and a decimal point, with no unit"))
        }
        Ok(_) => None,
    }
}

/// The choices that the field takes, if it takes a choice. The parsers list them only for a name that they do not know.
fn choices(text: &str, parser: Parser, spot: &Spot<'_>) -> Option<Vec<String>> {
    let name = if parser.notation == Notation::Ron { "no_such_choice" } else { "\"no_such_choice\"" };
    match (parser.attempt)(&format!("{}{name})", &text[..spot.bytes.start])).err()?.fault {
        Fault::UnknownChoice { known, .. } => Some(known),
        _ => None,
    }
}

fn no_choice(spot: &Spot<'_>, notation: Notation, known: &[String]) -> String {
    let quotes = match (notation, spot.token) {
        (Notation::Ron, Token::Text(_)) => ", without quotes",
        (Notation::Json, Token::Word(_)) => ", in quotes",
        _ => "",
    };
    format!("{} cannot take {} here. Write one of {}{quotes}", spot.subject(), spot.object(), known.join(", "))
}

fn unreadable(spot: &Spot<'_>, notation: Notation) -> String {
    let cure = match (notation, spot.token, spot.after) {
        (Notation::Ron, Token::Text(_), Some(Token::Colon)) => "Write a field's name without quotes",
        (Notation::Json, Token::Word(_), Some(Token::Colon)) => "Put the name in double quotes",
        _ => "Check the brackets, commas and quotes up to here",
    };
    let field = spot.field.map(|_| format!(" in {}", spot.subject())).unwrap_or_default();
    format!("{} cannot come here{field}. {cure}", spot.object())
}

/// The known name that is much like that one. `true` is no misspelt `Off`.
fn nearest<'a>(found: &str, known: &'a [String]) -> Option<&'a str> {
    let is_alike = |name: &&str| strsim::jaro_winkler(&short(found).to_lowercase(), &name.to_lowercase()) > 0.7;
    nearest_name(found, known.iter().map(String::as_str)).filter(is_alike)
}

fn line_start(text: &str, line: usize) -> usize {
    text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum()
}

/// The line and the column of a byte, from 1.
fn place(text: &str, byte: usize) -> (usize, usize) {
    let lines = text[..text.floor_char_boundary(byte)].split('\n');
    lines.enumerate().last().map_or((1, 1), |(line, start)| (line + 1, start.chars().count() + 1))
}

fn problem(code: Code, (line, column): (usize, usize), cause: &str) -> Problem {
    Problem::new(code, Item::File, format!("line {line}, column {column}: {cause}."))
}
