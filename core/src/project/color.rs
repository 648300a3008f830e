//! Colours, written as in CSS.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Red, green, blue and opacity, in sRGB. In a file: `"#rgb"`, `"#rrggbb"` or `"#rrggbbaa"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// The colour that leaves a model or texture as it is.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    /// Reads hexadecimal digits in either case, with or without the `#`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let digits = text.strip_prefix('#').unwrap_or(text).chars().map(|digit| Some(digit.to_digit(16)? as u8));
        let digits: Vec<u8> = digits.collect::<Option<_>>()?;
        let per_channel = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => return None,
        };
        let mut color = Self::WHITE;
        for (channel, pair) in color.0.iter_mut().zip(digits.chunks(per_channel)) {
            *channel = pair[0] * 16 + pair[per_channel - 1];
        }
        Some(color)
    }

    /// Linear red, green, blue and opacity, as meshes and shaders take them.
    pub fn to_linear(self) -> [f32; 4] {
        let [red, green, blue, opacity] = self.0.map(|channel| f32::from(channel) / 255.0);
        [linear_from_gamma(red), linear_from_gamma(green), linear_from_gamma(blue), opacity]
    }

    /// This colour seen through `tint`. White changes nothing.
    pub fn tinted(self, tint: Self) -> Self {
        Self(std::array::from_fn(|channel| (u16::from(self.0[channel]) * u16::from(tint.0[channel]) / 255) as u8))
    }

    /// The colour at that share of the way to another.
    pub(crate) fn mixed(self, other: Self, share: f64) -> Self {
        let mix = |own: u8, theirs: u8| (f64::from(own) + (f64::from(theirs) - f64::from(own)) * share).round() as u8;
        Self(std::array::from_fn(|channel| mix(self.0[channel], other.0[channel])))
    }
}

/// The linear value of an sRGB channel from 0 to 1.
pub(crate) fn linear_from_gamma(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { libm::powf((value + 0.055) / 1.055, 2.4) }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let channels = if self.0[3] == 255 { &self.0[..3] } else { &self.0[..] };
        formatter.write_str("#")?;
        channels.iter().try_for_each(|channel| write!(formatter, "{channel:02x}"))
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::parse(&text)
            .ok_or_else(|| D::Error::custom(format_args!("{text:?} is not a colour. Write one like \"#6b7280\"")))
    }
}
