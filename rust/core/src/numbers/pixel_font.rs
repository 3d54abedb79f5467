//! Digits for views so small that an outline font would be a blur.

/// The height of each glyph, in dots. The bottom row is on the baseline.
pub const HEIGHT: usize = 7;

/// A glyph's rows from the top, with a space between them.
fn rows(letter: char) -> Option<&'static str> {
    Some(match letter {
        '0' => ".###. ##.## ##.## ##.## ##.## ##.## .###.",
        '1' => ".##. ###. .##. .##. .##. .##. ####",
        '2' => "####. ...## ...## .###. ##... ##... #####",
        '3' => "####. ...## ...## .###. ...## ...## ####.",
        '4' => "##.## ##.## ##.## ##### ...## ...## ...##",
        '5' => "##### ##... ##... ####. ...## ...## ####.",
        '6' => ".###. ##... ##... ####. ##.## ##.## .###.",
        '7' => "##### ...## ...## ..##. ..##. .##.. .##..",
        '8' => ".###. ##.## ##.## .###. ##.## ##.## .###.",
        '9' => ".###. ##.## ##.## .#### ...## ...## .###.",
        '+' => "..... ..#.. ..#.. ##### ..#.. ..#.. .....",
        '-' => "... ... ... ### ... ... ...",
        '.' => ".. .. .. .. .. ## ##",
        ',' => ".. .. .. .. ## ## #.",
        ' ' => ". . . . . . .",
        '!' => "## ## ## ## ## .. ##",
        'K' => "##..# ##.## ####. ###.. ####. ##.## ##..#",
        'M' => "##...## ###.### ####### ##.#.## ##...## ##...## ##...##",
        'B' => "####. ##.## ##.## ####. ##.## ##.## ####.",
        'T' => "###### ..##.. ..##.. ..##.. ..##.. ..##.. ..##..",
        'e' => "..... ..... .###. ##.## ##### ##... .####",
        'x' => "..... ..... ##.## .###. ..#.. .###. ##.##",
        '%' => "##..# ##.## ...#. ..#.. .#... ##.## #..##",
        _ => return None,
    })
}

pub fn has_all(text: &str) -> bool {
    text.chars().all(|letter| rows(letter).is_some())
}

/// Returns the glyph's RGBA bytes and its width in pixels. Each dot is `scale` pixels wide.
pub fn glyph(letter: char, scale: usize) -> Option<(Vec<u8>, usize)> {
    let lines = rows(letter)?.split(' ').flat_map(|row| std::iter::repeat_n(row, scale));
    let dots = lines.flat_map(str::bytes).flat_map(|dot| std::iter::repeat_n(dot, scale));
    let pixels: Vec<u8> = dots.flat_map(|dot| [255, 255, 255, if dot == b'#' { 255 } else { 0 }]).collect();
    let width = pixels.len() / (4 * HEIGHT * scale);
    Some((pixels, width))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_glyph_is_a_rectangle_unlike_the_others() {
        let all: Vec<&str> = (' '..='~').filter_map(rows).collect();
        for (index, glyph) in all.iter().enumerate() {
            let widths: Vec<usize> = glyph.split(' ').map(str::len).collect();
            assert!(widths == [widths[0]; HEIGHT] && !all[..index].contains(glyph), "{glyph}");
        }
        assert!(has_all("-0123456789.KMBTe") && glyph('8', 2).unwrap().1 == 10);
    }
}
