use tilewright_grid::Rgba;

/// Reads `rgb`, `rrggbb` or `aarrggbb`, with or without a `#` before it.
pub(crate) fn parse_color(text: &str) -> Option<Rgba> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let number = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    let [a, r, g, b] = number.to_be_bytes();
    let doubled = |place: u32| (number >> (4 * place) & 0xF) as u8 * 0x11;
    match digits.len() {
        3 => Some(Rgba::opaque(doubled(2), doubled(1), doubled(0))),
        6 => Some(Rgba::opaque(r, g, b)),
        8 => Some(Rgba::new(r, g, b, a)),
        _ => None,
    }
}

/// Formats a colour as `#rrggbb`, or as `#aarrggbb` if it is not opaque.
pub(crate) fn color_text(Rgba { r, g, b, a }: Rgba) -> String {
    let alpha = if a == u8::MAX { String::new() } else { format!("{a:02x}") };
    format!("#{alpha}{r:02x}{g:02x}{b:02x}")
}
