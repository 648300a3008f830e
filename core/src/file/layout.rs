//! Lays compact RON out an item a line, so that one edit is a one-line diff.
//!
//! A list or map of structs has a line for each. Whatever holds such a thing, or a long list of
//! numbers, has a line for each field. Everything else stays on one line.

use super::tokens::{Token, tokens};

pub(super) fn lay_out(compact: &str) -> String {
    let tokens: Vec<Token<'_>> = tokens(compact).collect();
    let broken = broken_brackets(&tokens);
    let mut out = String::with_capacity(compact.len() * 3 / 2);
    let mut open: Vec<bool> = Vec::new();
    let new_line = |out: &mut String, depth: usize| {
        out.push('\n');
        out.extend(std::iter::repeat_n("    ", depth));
    };
    for (&token, &is_broken) in tokens.iter().zip(&broken) {
        match token {
            Token::Open(bracket) => {
                out.push(bracket);
                open.push(is_broken);
                if is_broken {
                    new_line(&mut out, open.len());
                }
            }
            Token::Close(bracket) => {
                if open.pop() == Some(true) {
                    out.push(',');
                    new_line(&mut out, open.len());
                }
                out.push(bracket);
            }
            Token::Comma if open.last() == Some(&true) => {
                out.push(',');
                new_line(&mut out, open.len());
            }
            Token::Comma => out.push_str(", "),
            Token::Colon => out.push_str(": "),
            Token::Word("-0.0") => out.push('0'),
            Token::Word(word) => out.push_str(word.strip_suffix(".0").unwrap_or(word)),
            Token::Text(text) => out.push_str(text),
            Token::Comment => {}
        }
    }
    out + "\n"
}

/// Whether the tokens start with more than a few numbers or numbered items.
fn is_long_and_flat(tokens: &[Token<'_>]) -> bool {
    const TOKENS: usize = 16;
    let flat = tokens.iter().take(TOKENS).take_while(|token| !matches!(token, Token::Open(_) | Token::Close(_)));
    matches!(tokens.first(), Some(Token::Word(_))) && flat.count() == TOKENS
}

/// For each token, whether it opens a bracket whose contents get a line each.
fn broken_brackets(tokens: &[Token<'_>]) -> Vec<bool> {
    let mut broken = vec![false; tokens.len()];
    let mut open: Vec<usize> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token {
            Token::Open(bracket) => {
                let is_struct = *bracket == '('
                    && matches!(tokens[index + 1..], [Token::Close(_), ..] | [Token::Word(_), Token::Colon, ..]);
                let is_item = is_struct && open.last().is_some_and(|&parent| tokens[parent] != Token::Open('('));
                if is_item || (*bracket != '(' && is_long_and_flat(&tokens[index + 1..])) {
                    open.iter().for_each(|&ancestor| broken[ancestor] = true);
                }
                broken[index] = open.is_empty();
                open.push(index);
            }
            Token::Close(_) => _ = open.pop(),
            _ => {}
        }
    }
    broken
}
