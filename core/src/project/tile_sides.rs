//! The sides of a square tile, their sockets, and the eight ways in which a square can lie.
//!
//! Seen from above, north is up and along −Z, and east is to the right and along +X.

use std::fmt;
use std::ops::{Index, IndexMut};

use glam::{DAffine3, DMat3, DVec3, IVec2};
use serde::{Deserialize, Serialize};

use super::Socket;

/// A side of a tile or of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Side {
    /// Towards the top row, along −Z.
    North,
    /// Towards the last column, along +X.
    East,
    /// Towards the last row, along +Z.
    South,
    /// Towards the first column, along −X.
    West,
}

impl Side {
    /// Every side, clockwise.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The side of a neighbour that this one touches.
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The step to the neighbour, in columns and rows.
    pub fn step(self) -> IVec2 {
        [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X][self as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(["north", "east", "south", "west"][*self as usize])
    }
}

/// Something, or nothing, for each side. Index it by [`Side`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Sides<T> {
    /// On the north side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub north: Option<T>,
    /// On the east side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub east: Option<T>,
    /// On the south side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub south: Option<T>,
    /// On the west side.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub west: Option<T>,
}

impl<T> Sides<T> {
    /// What `value` gives for each side.
    pub fn from_fn(value: impl FnMut(Side) -> Option<T>) -> Self {
        let [north, east, south, west] = Side::ALL.map(value);
        Self { north, east, south, west }
    }

    /// The sides that have something, clockwise from the north.
    pub fn iter(&self) -> impl Iterator<Item = (Side, &T)> {
        Side::ALL.into_iter().filter_map(|side| Some((side, self[side].as_ref()?)))
    }

    /// All four, clockwise from the north, for editing.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn each_mut(&mut self) -> [&mut Option<T>; 4] {
        [&mut self.north, &mut self.east, &mut self.south, &mut self.west]
    }
}

impl<T> Default for Sides<T> {
    fn default() -> Self {
        Self::from_fn(|_| None)
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = Option<T>;

    fn index(&self, side: Side) -> &Option<T> {
        [&self.north, &self.east, &self.south, &self.west][side as usize]
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    fn index_mut(&mut self, side: Side) -> &mut Option<T> {
        match side {
            Side::North => &mut self.north,
            Side::East => &mut self.east,
            Side::South => &mut self.south,
            Side::West => &mut self.west,
        }
    }
}

/// Whether a side looks the same from both of its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Hand {
    /// It does, and so fits itself.
    Symmetric,
    /// It fits only a right-handed side. In a file its name ends in `<`.
    Left,
    /// It fits only a left-handed side. In a file its name ends in `>`.
    Right,
}

/// The kind of joint on a tile's side. In a file: `"road"`, `"bank<"` or `"bank>"`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "String", into = "String")]
pub struct TileSocket {
    /// Sides fit only where this is equal.
    pub name: Socket,
    /// Which way round it is.
    pub hand: Hand,
}

impl TileSocket {
    /// The socket in a mirror, which is also the one that fits it.
    pub fn mirrored(&self) -> Self {
        let hand = match self.hand {
            Hand::Symmetric => Hand::Symmetric,
            Hand::Left => Hand::Right,
            Hand::Right => Hand::Left,
        };
        Self { name: self.name.clone(), hand }
    }
}

impl From<&str> for TileSocket {
    fn from(text: &str) -> Self {
        let text = text.trim();
        let hand = match text.chars().next_back() {
            Some('<') => Hand::Left,
            Some('>') => Hand::Right,
            _ => Hand::Symmetric,
        };
        Self {
            name: text.trim_end_matches(|last: char| matches!(last, '<' | '>') || last.is_whitespace()).into(),
            hand,
        }
    }
}

impl fmt::Display for TileSocket {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.name, ["", "<", ">"][self.hand as usize])
    }
}

/// Lets serde treat a type as the text that it displays as and is made from.
macro_rules! written_as_text {
    ($type:ty) => {
        impl From<String> for $type {
            fn from(text: String) -> Self {
                text.as_str().into()
            }
        }

        impl From<$type> for String {
            fn from(value: $type) -> Self {
                value.to_string()
            }
        }
    };
}
pub(super) use written_as_text;

written_as_text!(TileSocket);

/// How a tile lies. Its number, 0 to 7, is its quarter turns anticlockwise, plus 4 if a
/// left-right mirror follows them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Orientation(u8);

impl Orientation {
    /// All eight, by number.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// That many quarter turns anticlockwise, and then perhaps the mirror.
    pub const fn new(turns: u8, mirrored: bool) -> Self {
        Self(turns % 4 + 4 * mirrored as u8)
    }

    /// Its number, from 0 to 7.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The quarter turns anticlockwise, from 0 to 3.
    pub fn turns(self) -> u8 {
        self.0 % 4
    }

    /// Whether the mirror follows the turns.
    pub fn is_mirrored(self) -> bool {
        self.0 >= 4
    }

    /// How a tile lies after this and then `next`.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn then(self, next: Self) -> Self {
        let more = if self.is_mirrored() { 4 - next.turns() } else { next.turns() };
        Self::new(self.turns() + more, self.is_mirrored() != next.is_mirrored())
    }

    /// Where a side of the unturned tile ends up.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn moves(self, side: Side) -> Side {
        let turned = (side as u8 + 4 - self.turns()) % 4;
        Side::ALL[usize::from(if self.is_mirrored() { (4 - turned) % 4 } else { turned })]
    }

    /// The exact turn about Y, followed by the mirror along X.
    pub fn transform(self) -> DAffine3 {
        let axis = |side: Side| {
            let step = self.moves(side).step().as_dvec2();
            DVec3::new(step.x, 0.0, step.y)
        };
        DAffine3::from_mat3(DMat3::from_cols(axis(Side::East), DVec3::Y, axis(Side::South)))
    }
}

/// Which orientations of a tile are the same tile. Each is named after a letter with that symmetry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub enum Symmetry {
    /// All eight are.
    X,
    /// A half turn and the mirror change nothing.
    I,
    /// A half turn changes nothing, and the mirror is a quarter turn. In XML it is `\`.
    Diagonal,
    /// The mirror is a quarter turn.
    L,
    /// The mirror changes nothing.
    T,
    /// No two are.
    #[default]
    F,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: [Self; 6] = [Self::X, Self::I, Self::Diagonal, Self::L, Self::T, Self::F];

    /// The orientation with the lowest number that looks the same as this one.
    #[cfg_attr(feature = "editor", visibility::make(pub))]
    pub(crate) fn simplest(self, orientation: Orientation) -> Orientation {
        let numbers = match self {
            Self::X => [0; 8],
            Self::I => [0, 1, 0, 1, 0, 1, 0, 1],
            Self::Diagonal => [0, 1, 0, 1, 1, 0, 1, 0],
            Self::L => [0, 1, 2, 3, 1, 0, 3, 2],
            Self::T => [0, 1, 2, 3, 0, 3, 2, 1],
            Self::F => return orientation,
        };
        Orientation(numbers[usize::from(orientation.0)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sides_matrices_and_numbers_agree_on_every_pair_of_orientations() {
        for (first, next) in Orientation::ALL.into_iter().flat_map(|a| Orientation::ALL.map(|b| (a, b))) {
            assert_eq!(first.then(next).transform(), next.transform() * first.transform());
            assert_eq!(
                Side::ALL.map(|side| first.then(next).moves(side)),
                Side::ALL.map(|s| next.moves(first.moves(s)))
            );
        }
    }

    #[test]
    fn a_quarter_turn_is_a_yaw_of_ninety_degrees() {
        let yaw = DAffine3::from_rotation_y(std::f64::consts::FRAC_PI_2);
        assert!(Orientation::new(1, false).transform().abs_diff_eq(yaw, 1e-12));
        assert_eq!(Orientation::new(1, false).moves(Side::East), Side::North);
    }

    #[test]
    fn a_socket_reads_back_as_it_is_written() {
        for text in ["road", "bank<", "bank>"] {
            assert_eq!(TileSocket::from(text).to_string(), text);
        }
        assert_eq!(TileSocket::from(" bank < ").mirrored(), "bank>".into());
    }
}
