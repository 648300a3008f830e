//! Splits RON or JSON into tokens, without judging them.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Open(char),
    Close(char),
    Comma,
    Colon,
    /// A string, with its quotes.
    Text(&'a str),
    /// A name or a number.
    Word(&'a str),
    Comment,
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    located(text).map(|(token, _)| token)
}

/// Each token with the bytes that it takes up.
pub(super) fn located(text: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        let (start, (token, length)) = (text.len() - rest.len(), first_token(rest)?);
        rest = &rest[length..];
        Some((token, start..start + length))
    })
}

fn first_token(text: &str) -> Option<(Token<'_>, usize)> {
    let through = |start: usize, end: &str| text[start..].find(end).map_or(text.len(), |at| start + at + end.len());
    let string = |length: usize| (Token::Text(&text[..length]), length);
    Some(match text.chars().next()? {
        bracket @ ('(' | '[' | '{') => (Token::Open(bracket), 1),
        bracket @ (')' | ']' | '}') => (Token::Close(bracket), 1),
        ',' => (Token::Comma, 1),
        ':' => (Token::Colon, 1),
        '/' if text.starts_with("//") => (Token::Comment, through(2, "\n")),
        '/' if text.starts_with("/*") => (Token::Comment, through(2, "*/")),
        '"' => string(string_length(text)),
        'r' if text[1..].trim_start_matches('#').starts_with('"') => {
            let hashes = text.len() - 1 - text[1..].trim_start_matches('#').len();
            string(through(hashes + 2, &format!("\"{}", &text[1..=hashes])))
        }
        first => {
            let ends =
                |c: char| c.is_whitespace() || matches!(c, '(' | ')' | '[' | ']' | '{' | '}' | ',' | ':' | '"' | '/');
            let length = text[first.len_utf8()..].find(ends).map_or(text.len(), |at| at + first.len_utf8());
            (Token::Word(&text[..length]), length)
        }
    })
}

fn string_length(text: &str) -> usize {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => return at + 1,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
    text.len()
}
