//! Learns which lines keep running out of squares, so that the search can branch on those first.
//!
//! This is the dom/wdeg heuristic of Boussemart, Hemery, Lecoutre and Sais (2004). Each dead end is
//! charged to a line that had no square left. The counts are turned into a *price* for each line,
//! which falls as the line fails more. The search branches on the cheapest line, and charges that
//! price for each free square beyond the first. So a line that often fails can be chosen before one
//! that has fewer squares.

/// The recent failures of each line.
#[derive(Clone)]
pub struct FailureCounts(Vec<f32>);

impl FailureCounts {
    /// The price that every line starts with. A line with an average share of the failures stays
    /// near it.
    pub const USUAL_PRICE: u16 = 256;
    /// This cap keeps a price times the 64 squares of a line within 16 bits.
    const MAX_PRICE: f32 = 1000.0;
    /// Each update multiplies the counts by this, so that old failures fade.
    const MEMORY: f32 = 0.95;

    pub fn new(lines: usize) -> Self {
        Self(vec![0.0; lines])
    }

    #[inline(always)]
    pub fn charge(&mut self, line: usize) {
        self.0[line] += 1.0;
    }

    /// Sets the price of each line from its failures, and then lets the counts decay.
    #[inline(always)]
    pub fn update(&mut self, prices: &mut [u16]) {
        let mean = self.0.iter().sum::<f32>() / self.0.len() as f32 + 0.01;
        for (failures, price) in self.0.iter_mut().zip(prices) {
            // The fourth root damps the counts, which gives faster searches than the plain ratio or
            // its square root.
            let factor = (mean / (*failures + 0.1 * mean)).sqrt().sqrt();
            *price = (f32::from(Self::USUAL_PRICE) * factor).clamp(1.0, Self::MAX_PRICE) as u16;
            *failures *= Self::MEMORY;
        }
    }
}
