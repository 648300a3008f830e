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
            Token::Text(text) => push_readable(&mut out, text),
            Token::Comment => {}
        }
    }
    out + "\n"
}

/// RON escapes accents, vowel signs and joiners, without which many scripts cannot be read in the file.
fn push_readable(out: &mut String, mut text: &str) {
    while let Some((before, after)) = text.split_once('\\') {
        out.push_str(before);
        let (letters, rest) = match escaped_mark(after) {
            Some((mark, rest)) => (mark.to_string(), rest),
            None => (format!("\\{}", &after[..1]), &after[1..]),
        };
        out.push_str(&letters);
        text = rest;
    }
    out.push_str(text);
}

/// The mark that an escape such as `u{301}` stands for, and the text after it.
fn escaped_mark(text: &str) -> Option<(char, &str)> {
    let (digits, rest) = text.strip_prefix("u{")?.split_once('}')?;
    let mark = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
    let shows_after_a_letter = format!("a{mark}").escape_debug().count() == 2;
    (shows_after_a_letter || matches!(mark, '\u{200c}' | '\u{200d}')).then_some((mark, rest))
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn written(text: &str) -> String {
        lay_out(&ron::to_string(text).unwrap())
    }

    #[test]
    fn marks_are_written_as_they_are_and_invisible_controls_stay_escaped() {
        assert_eq!(written("पुल e\u{301}"), "\"पुल e\u{301}\"\n");
        assert_eq!(written("\u{202e}\u{7}\\u{301}").trim(), r#""\u{202e}\u{7}\\u{301}""#);
    }

    proptest! {
        #[test]
        fn any_text_comes_back(text in r#"([\\u{}301"\u{301}\u{200d}]|(?s).){0,12}"#) {
            prop_assert_eq!(ron::from_str::<String>(&written(&text)).unwrap(), text);
        }
    }
}
