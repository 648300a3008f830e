//! Turns a parser's error into a problem that says where, why and what to do.

use ron::Error;

use crate::problem::{Code, Item, Problem, nearest_name};
use crate::project::BAD_NUMBER;

pub(super) fn from_ron(error: &ron::error::SpannedError, text: &str) -> Problem {
    if let Some(line) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
        let cause = "this is an unresolved merge conflict. Keep one side, and delete the lines with <<<<<<<, ======= and >>>>>>>";
        return at(line + 1, 1, cause);
    }
    let (start, end) = (error.span.start, error.span.end);
    let position = if start.line == end.line { start } else { end };
    let cause = match &error.code {
        _ if text.trim().is_empty() => "the file is empty. The smallest project is `(version: 1)`".to_owned(),
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected.iter().copied()),
        Error::NoSuchEnumVariant { expected, found, .. } => unknown("choice", found, expected.iter().copied()),
        Error::MissingStructField { field, .. } => format!("the field `{field}` is required here. Add it"),
        Error::DuplicateStructField { field, .. } => format!("the field `{field}` is given twice. Keep one"),
        Error::Message(message) => message.clone(),
        Error::Eof => "the file ends too early. Close its open brackets, or restore the rest of it".to_owned(),
        other => {
            let mut said = other.to_string();
            said.get_mut(..1).map(str::make_ascii_lowercase);
            format!("{said}. Check the brackets, commas and quotes up to here")
        }
    };
    at(position.line, position.col, &cause)
}

pub(super) fn from_json(error: &serde_json::Error) -> Problem {
    let said = error.to_string();
    let said = said.rsplit_once(" at line ").map_or(said.as_str(), |(cause, _)| cause);
    let mut quoted = said.split('`').skip(1).step_by(2);
    let cause = match quoted.next() {
        Some(found) if said.starts_with("unknown field") => unknown("field", found, quoted),
        Some(found) if said.starts_with("unknown variant") => unknown("choice", found, quoted),
        _ if said.starts_with(BAD_NUMBER) => said.to_owned(),
        _ => format!("{said}. Mend the JSON, or export it again"),
    };
    at(error.line(), error.column(), &cause)
}

fn unknown<'a>(what: &str, found: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    let all = known.clone().collect::<Vec<_>>().join(", ");
    match nearest_name(found, known) {
        Some(nearest) => format!("unknown {what} `{found}`. Did you mean `{nearest}`? Known here: {all}"),
        None => format!("unknown {what} `{found}`. Remove it"),
    }
}

fn at(line: usize, column: usize, cause: &str) -> Problem {
    let code = if cause.starts_with(BAD_NUMBER) { Code::BadNumber } else { Code::Syntax };
    Problem::new(code, Item::File, format!("line {line}, column {column}: {cause}."))
}
