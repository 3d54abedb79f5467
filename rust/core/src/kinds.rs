//! The kinds of sparks, shapes and marks. An effect chooses one, and a style may choose another.

/// `sparks.gdshaderinc` has a constant for each, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SparkShape {
    Streak,
    Square,
    Dust,
    Chip,
    Glint,
    Plus,
    Splinter,
    Drop,
    Shard,
}

impl SparkShape {
    /// Whether the spark bounces on the floor, and lies there.
    pub fn is_debris(self) -> bool {
        matches!(self, Self::Chip | Self::Splinter | Self::Drop | Self::Shard)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeKind {
    Star,
    Slash,
    Cut,
    Cone,
    Blast,
    Puff,
    Flame,
    Tracer,
    Bolt,
    Shield,
    Bubbles,
    Crystals,
    Arcs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Scorch,
    Splat,
    Crack,
    Hole,
}
