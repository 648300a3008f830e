//! Reads the tile sets of the original WaveFunctionCollapse program.

use roxmltree::{Document, Node, ParsingOptions};

use super::TileError;
use super::faults::{no_such_tile, set_faults};
use crate::file::decode;
use crate::limits::{PROJECT_BYTES, TILE_VARIANTS};
use crate::problem::Code;
use crate::project::{Orientation, SubsetId, Symmetry, Tile, TileId, TileRef, TileSet, Turns};

/// A set nests four deep. The parser recurses, so far deeper files are refused before it runs.
const DEEPEST: usize = 64;

/// Whether a file begins like XML, and so is no project.
pub fn is_xml(bytes: &[u8]) -> bool {
    decode(&bytes[..bytes.len().min(1024)]).trim_start().starts_with('<')
}

/// Reads a tile set in XML, with its subsets.
///
/// Each tile's chunk is named after the tile's image, without `.png`: `corner`, or where the file
/// says `unique="True"`, `corner 0`, `corner 1` and so on. The chunks themselves are the caller's to make.
pub fn read_xml(bytes: &[u8]) -> Result<TileSet, TileError> {
    if bytes.len() as u64 > PROJECT_BYTES {
        return Err(TileError::invalid(Code::OverLimit, "the file is larger than 64 MiB, which is the limit."));
    }
    let text = decode(bytes);
    // XML allows nothing before its declaration, but editors leave blank lines there.
    let body = text.trim_start();
    let skipped = text[..text.len() - body.len()].matches('\n').count();
    if nesting(body) > DEEPEST {
        let message = format!("the XML is nested more than {DEEPEST} deep, which is the limit. Close each tag.");
        return Err(TileError::invalid(Code::OverLimit, message));
    }
    let options = ParsingOptions { allow_dtd: !body.contains("<!ENTITY"), ..Default::default() };
    let document = Document::parse_with_options(body, options).map_err(|error| {
        use roxmltree::Error::{NoRootNode, UnclosedRootNode, UnexpectedEndOfStream};
        let line = match error {
            NoRootNode | UnclosedRootNode | UnexpectedEndOfStream => body.lines().count().max(1),
            _ => error.pos().row as usize,
        };
        let cause = error.to_string().replace(&format!(" at {}", error.pos()), "");
        let message = format!("line {}: the XML is malformed: {cause}. Mend it in a text editor.", line + skipped);
        TileError::invalid(Code::Syntax, message)
    })?;
    let set = Reader { skipped }.set(document.root_element())?;
    set_faults(&set).into_iter().next().map_or(Ok(set), Err)
}

/// At least how deep the elements of a text nest.
fn nesting(text: &str) -> usize {
    let (mut depth, mut deepest, mut rest) = (0_usize, 0, text);
    while let Some((_, tag)) = rest.split_once('<') {
        let opaque = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">")];
        if let Some((inner, close)) = opaque.iter().find_map(|(open, close)| Some((tag.strip_prefix(open)?, close))) {
            rest = inner.split_once(close).map_or("", |(_, rest)| rest);
            continue;
        }
        let mut quote = None;
        let end = tag.find(|next| {
            quote = if quote == Some(next) { None } else { quote.or(matches!(next, '"' | '\'').then_some(next)) };
            next == '>' && quote.is_none()
        });
        let (tag, after) = tag.split_at(end.unwrap_or(tag.len()));
        depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { depth + usize::from(!tag.ends_with('/')) };
        (deepest, rest) = (deepest.max(depth), after);
    }
    deepest
}

struct Reader {
    /// The lines before the text that was parsed.
    skipped: usize,
}

impl Reader {
    fn set(&self, root: Node) -> Result<TileSet, TileError> {
        let is_unique = attribute(root, "unique").is_some_and(|value| value.eq_ignore_ascii_case("true"));
        let mut set = TileSet { cell_size: 4.0, ..TileSet::default() };
        for node in items(root, &["tiles"], &["tile"]) {
            let name = self.required(node, "name")?;
            if set.tiles.contains(name) {
                return Err(self.fault(
                    node,
                    Code::DuplicateId,
                    format!("a second tile is called “{name}”. Rename it."),
                ));
            }
            if set.tiles.len() == TILE_VARIANTS {
                let message = "the tiles have more variants than the limit of 4,096. Remove some.";
                return Err(self.fault(node, Code::OverLimit, message.into()));
            }
            set.tiles.insert(name.into(), self.tile(node, name, is_unique)?);
        }
        if set.tiles.is_empty() {
            let root_name = root.tag_name().name();
            let message = format!("<{root_name}> lists no tiles. A tile set is a <set> with <tiles> and <neighbors>.");
            return Err(self.fault(root, Code::Syntax, message));
        }
        for node in items(root, &["neighbors", "neighbours"], &["neighbor", "neighbour"]) {
            set.allow.push((self.reference(&set, node, "left")?, self.reference(&set, node, "right")?));
        }
        for node in items(root, &["subsets"], &["subset"]) {
            let name = SubsetId::from(self.required(node, "name")?);
            let mut kept: Vec<TileId> = Vec::new();
            for tile in children(node, &["tile"]) {
                // Published sets have subsets that still list a tile which is gone.
                kept.extend(Some(self.required(tile, "name")?.into()).filter(|name: &TileId| set.tiles.contains(name)));
            }
            if !set.subsets.contains(&name) {
                set.subsets.insert(name, kept);
            }
        }
        Ok(set)
    }

    fn tile(&self, node: Node, name: &str, is_unique: bool) -> Result<Tile, TileError> {
        let symmetry = match attribute(node, "symmetry").unwrap_or("X").to_ascii_uppercase().as_str() {
            "X" => Symmetry::X,
            "I" => Symmetry::I,
            "\\" | "\\\\" => Symmetry::Diagonal,
            "L" => Symmetry::L,
            "T" => Symmetry::T,
            "F" => Symmetry::F,
            other => {
                let message = format!("the tile “{name}” has symmetry “{other}”. Use X, I, \\, L, T or F.");
                return Err(self.fault(node, Code::Syntax, message));
            }
        };
        let written = attribute(node, "weight").unwrap_or("1");
        let Some(weight) = number(written).filter(|weight| (0.0..=crate::limits::WEIGHT).contains(weight)) else {
            let message = format!("the tile “{name}” has weight “{written}”. Write a number from 0 up, such as 0.5.");
            return Err(self.fault(node, Code::BadNumber, message));
        };
        let mut tile = Tile { weight, symmetry, turns: Turns::Quarter, mirror: true, ..Tile::new(name.into()) };
        if is_unique {
            let image = |number: usize| format!("{name} {number}").as_str().into();
            tile.variant_chunks = (1..tile.orientations().len()).map(image).collect();
            tile.chunk = image(0);
        }
        Ok(tile)
    }

    fn reference(&self, set: &TileSet, node: Node, end: &str) -> Result<TileRef, TileError> {
        let text = self.required(node, end)?;
        let split = text.rsplit_once(char::is_whitespace).map(|(name, number)| (name.trim_end(), number));
        let (name, number) = match split {
            Some((name, number)) if set.tiles.contains(name) && number.parse::<i64>().is_ok() => (name, number),
            _ if set.tiles.contains(text) => (text, "0"),
            Some((name, number)) if set.tiles.contains(name) || number.parse::<i64>().is_ok() => (name, number),
            _ => (text, "0"),
        };
        if !set.tiles.contains(name) {
            return Err(self.fault(node, Code::UnknownReference, format!("a rule names {}", no_such_tile(set, name))));
        }
        match number.parse().ok().and_then(|number: usize| Orientation::ALL.get(number)) {
            Some(&orientation) => Ok(TileRef { tile: name.into(), orientation: Some(orientation) }),
            None => {
                let message = format!("a rule names “{text}”. After the tile's name write a number from 0 to 7.");
                Err(self.fault(node, Code::BadNumber, message))
            }
        }
    }

    fn required<'a>(&self, node: Node<'a, '_>, name: &str) -> Result<&'a str, TileError> {
        let missing = || format!("<{}> has no {name}. Add {name}=\"…\".", node.tag_name().name());
        attribute(node, name).ok_or_else(|| self.fault(node, Code::Syntax, missing()))
    }

    fn fault(&self, node: Node, code: Code, message: String) -> TileError {
        let line = node.document().text_pos_at(node.range().start).row as usize + self.skipped;
        TileError::invalid(code, format!("line {line}: {message}"))
    }
}

/// A number, also with a decimal comma, unless that comma might as well mark thousands.
fn number(text: &str) -> Option<f64> {
    match text.split_once(',') {
        Some((whole, fraction)) if fraction.len() != 3 || whole == "0" => format!("{whole}.{fraction}").parse().ok(),
        _ => text.parse().ok(),
    }
}

/// An attribute in any letter case, trimmed. An empty one is absent.
fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let found = node.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name))?;
    Some(found.value().trim()).filter(|value| !value.is_empty())
}

fn children<'a, 'x>(node: Node<'a, 'x>, names: &'a [&str]) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(move |child| names.iter().any(|name| child.tag_name().name().eq_ignore_ascii_case(name)))
}

fn items<'a, 'x>(root: Node<'a, 'x>, lists: &'a [&str], names: &'a [&str]) -> impl Iterator<Item = Node<'a, 'x>> {
    children(root, lists).flat_map(move |list| children(list, names))
}
