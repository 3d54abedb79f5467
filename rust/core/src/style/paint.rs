//! Chooses an effect's colour, from its role, the play's style and the play's option `color`.

use std::rc::Rc;

use super::Style;
use crate::Rgba;
use crate::brush::Brush;
use crate::roles::{Role, pale};

/// All that a play knows of its look.
#[derive(Clone, Default)]
#[repr(C)]
pub struct Styled {
    pub brush: Brush,
    /// The play's stack of styles, merged. `None` is as a style that sets nothing.
    pub style: Option<Rc<Style>>,
    /// The recipe's `style_strength`.
    pub style_strength: f32,
    /// The play's option `color`.
    pub color: Option<Rgba>,
    /// The target's two commonest colours, if the play has debris.
    pub of_target: Option<[Rgba; 2]>,
}

/// A play's look, for an effect with one role.
#[derive(Clone, Copy)]
pub struct Paint<'a> {
    pub styled: &'a Styled,
    pub role: Role,
}

impl Styled {
    /// The style's factor on sizes.
    pub fn size(&self) -> f32 {
        self.style.as_ref().and_then(|style| style.size).unwrap_or(1.0)
    }

    /// `color`, or the nearest one in the style's palette.
    #[inline]
    pub fn in_palette(&self, color: Rgba) -> Rgba {
        self.style.as_ref().and_then(|style| style.palette.as_ref()).map_or(color, |(own, _)| own.nearest(color))
    }
}

impl<'a> Paint<'a> {
    /// The style, unless the effect keeps to its own look.
    pub fn style(self) -> Option<&'a Style> {
        self.styled.style.as_deref().filter(|_| self.role != Role::Own)
    }

    fn of_option(self) -> Option<Rgba> {
        let color = self.styled.color.filter(|_| self.role.takes_option())?;
        Some(if self.role == Role::Accent { pale(color) } else { color })
    }

    fn of_style(self) -> Option<Rgba> {
        let of_target = || (self.role == Role::Debris).then_some(self.styled.of_target)?.map(|[first, _]| first);
        self.style().and_then(|style| style.color(self.role)).or_else(of_target)
    }

    /// The alpha of `own` always applies.
    #[inline]
    fn in_place_of(self, own: Rgba, chosen: Option<Rgba>) -> Rgba {
        self.styled.in_palette(chosen.map_or(own, |color| color.with_w(color.w * own.w)))
    }

    /// The play's option `color`, or else the style's colour, or else the effect's `own`.
    #[inline]
    pub fn color(self, own: Rgba) -> Rgba {
        self.in_place_of(own, self.of_option().or_else(|| self.of_style()))
    }

    /// [`Self::color`] for an effect that ignores the option, such as a flash.
    #[inline]
    pub fn without_option(self, own: Rgba) -> Rgba {
        self.in_place_of(own, self.of_style())
    }

    /// The first and the last colour of sparks. Sparks in a role start pale and cool to the role's colour, and debris
    /// has two shades.
    #[inline]
    pub fn pair(self, own: [Rgba; 2]) -> [Rgba; 2] {
        let chosen = self.of_option().or_else(|| self.of_style());
        let has_target_colors = || self.style().is_none_or(|style| style.color(self.role).is_none());
        let pair = match (self.role, self.styled.of_target) {
            (Role::Debris, Some(of_target)) if has_target_colors() => of_target.map(Some),
            (Role::Debris, _) => [chosen, chosen.map(|color| color.lerp(pale(color), 0.4))],
            (Role::Own | Role::Smoke | Role::Mark, _) => [chosen; 2],
            _ => [chosen.map(pale), chosen],
        };
        [self.in_place_of(own[0], pair[0]), self.in_place_of(own[1], pair[1])]
    }

    /// The colour of a shape's smoke.
    pub fn smoke(self, own: Rgba) -> Rgba {
        Self { role: if self.role == Role::Own { Role::Own } else { Role::Smoke }, ..self }.without_option(own)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_option_wins_over_the_style_and_leaves_smoke_and_debris_alone() {
        let style = Some(Rc::new(Style { colors: [Some(Rgba::ONE); _], ..Style::default() }));
        let (own, blue) = (Rgba::W * 0.5, Rgba::Z + Rgba::W);
        let colors =
            |styled: &Styled| [Role::Own, Role::Main, Role::Smoke].map(|role| Paint { styled, role }.color(own));
        let [white, half_blue] = [Rgba::ONE, blue].map(|color| color.with_w(0.5));
        assert_eq!(colors(&Styled { style: style.clone(), ..Styled::default() }), [own, white, white]);
        assert_eq!(colors(&Styled { style, color: Some(blue), ..Styled::default() }), [half_blue, half_blue, white]);
        let styled = &Styled { of_target: Some([blue, Rgba::ONE]), color: Some(Rgba::W), ..Styled::default() };
        assert_eq!(Paint { styled, role: Role::Debris }.pair([Rgba::W; 2]), [blue, Rgba::ONE]);
    }
}
