//! Which lines have been running out of squares. Branching on those first is the dom/wdeg
//! heuristic of Boussemart, Hemery, Lecoutre and Sais (2004).

#[derive(Clone)]
pub struct FailureCounts(Vec<f32>);

impl FailureCounts {
    /// The price of a line with an average share of the failures.
    pub const USUAL_PRICE: u16 = 256;
    /// Keeps a price times the 64 squares of a line within 16 bits.
    const MAX_PRICE: f32 = 1000.0;
    const MEMORY: f32 = 0.95;

    pub fn new(lines: usize) -> Self {
        Self(vec![0.0; lines])
    }

    #[inline(always)]
    pub fn charge(&mut self, line: usize) {
        self.0[line] += 1.0;
    }

    /// Sets what each square of a line counts for when lines are compared: less, the more it fails.
    #[inline(always)]
    pub fn update(&mut self, prices: &mut [u16]) {
        let mean = self.0.iter().sum::<f32>() / self.0.len() as f32 + 0.01;
        for (failures, price) in self.0.iter_mut().zip(prices) {
            // The fourth root, measured against the first and second, trusts the counts more.
            let factor = (mean / (*failures + 0.1 * mean)).sqrt().sqrt();
            *price = (f32::from(Self::USUAL_PRICE) * factor).clamp(1.0, Self::MAX_PRICE) as u16;
            *failures *= Self::MEMORY;
        }
    }
}
