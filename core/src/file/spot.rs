//! What stands where a parser gave up, and in which field.

use std::ops::Range;

use super::tokens::{Token, located};

pub(super) struct Spot<'a> {
    pub token: Token<'a>,
    pub bytes: Range<usize>,
    /// The nearest field or named item that it is in.
    pub field: Option<&'a str>,
    /// The three tokens before it, the nearest last.
    pub before: [Option<Token<'a>>; 3],
    pub after: Option<Token<'a>>,
}

impl<'a> Spot<'a> {
    /// The first token that ends after that byte, commas and colons apart.
    pub fn at(text: &'a str, byte: usize) -> Option<Self> {
        let mut tokens = located(text).filter(|(token, _)| *token != Token::Comment).peekable();
        let (mut fields, mut before) = (Vec::<Option<&str>>::new(), [None; 3]);
        while let Some((token, bytes)) = tokens.next() {
            match (token, fields.last_mut(), before[2]) {
                (Token::Open(_), ..) => fields.push(None),
                (Token::Close(_), ..) => _ = fields.pop(),
                (Token::Comma, Some(field), _) => *field = None,
                (Token::Colon, Some(field), Some(Token::Word(name) | Token::Text(name))) => *field = Some(name),
                _ => {}
            }
            if bytes.end > byte && !matches!(token, Token::Comma | Token::Colon) {
                let field = fields.iter().rev().find_map(|field| *field).map(|name| name.trim_matches('"'));
                return Some(Self { token, bytes, field, before, after: tokens.peek().map(|(token, _)| *token) });
            }
            before = [before[1], before[2], Some(token)];
        }
        None
    }

    /// Its field, as the subject of a sentence.
    pub fn subject(&self) -> String {
        self.field.map_or_else(|| "the file".to_owned(), |field| format!("`{}`", short(field)))
    }

    /// What it is, as the object of a sentence.
    pub fn object(&self) -> String {
        match self.token {
            Token::Word(word) | Token::Text(word) => format!("`{}`", short(word)),
            Token::Open('(') | Token::Close(')') => "round brackets".to_owned(),
            Token::Open('[') | Token::Close(']') => "square brackets".to_owned(),
            _ => "braces".to_owned(),
        }
    }

    pub fn is_number(&self) -> bool {
        matches!(self.token, Token::Word(word) if word.parse::<f64>().is_ok())
    }

    /// Whether it stands where a value begins, and not a name or a closing bracket.
    pub fn is_value(&self) -> bool {
        let may_begin = matches!(self.before[2], None | Some(Token::Colon | Token::Comma | Token::Open(_)));
        may_begin && self.after != Some(Token::Colon) && !matches!(self.token, Token::Close(_))
    }
}

/// The start of a text that may be as long as the file.
pub(super) fn short(text: &str) -> String {
    let start: String = text.chars().take_while(|&letter| letter != '\n').take(60).collect();
    if start.len() < text.len() { start + "…" } else { start }
}
