//! The nodes that are still to visit, and how a batch of them turns into its children.
//!
//! Nodes wait here in their ordinary form, as masks of open lines, and are bit-sliced only when a
//! batch is taken. The batch is also kept in the ordinary form, so that a child is just its parent
//! ANDed with the mask of a move. Batches come from the top, which keeps the search roughly
//! depth-first and the stack small.

use super::planes::{Planes, Slot};
use super::subtree::{LENGTH, Moves};
use super::tightest::{Widths, first_move};
use crate::runtime::simd::{PLANE_BITS, PLANE_WORDS, Plane, transpose};

/// The most children that one batch can have.
const MOST_CHILDREN: usize = PLANE_BITS * LENGTH;

/// A stack of 128-bit nodes. Each array is in two halves, for the low and the high word of a node,
/// because [`transpose`] works on 64-bit words.
#[derive(Clone)]
pub struct Stack<P> {
    nodes: [Vec<u64>; 2],
    top: usize,
    /// The nodes that were taken last, not bit-sliced: node `i` is word `i % 8` of vector `i / 8`.
    batch: [[P; 64]; 2],
}

impl<P: Plane> Stack<P> {
    pub fn new(none: P) -> Self {
        Self { nodes: Default::default(), top: 0, batch: [[none; 64]; 2] }
    }

    /// Empties the stack and pushes the root, which has every line open.
    pub fn restart(&mut self) {
        self.top = 1;
        self.make_room();
        self.nodes.iter_mut().for_each(|half| half[0] = !0);
    }

    pub fn is_empty(&self) -> bool {
        self.top == 0
    }

    #[inline(always)]
    fn make_room(&mut self) {
        if self.nodes[0].len() < self.top + MOST_CHILDREN {
            self.nodes.iter_mut().for_each(|half| half.resize(2 * self.top + MOST_CHILDREN, 0));
        }
    }

    /// Pops up to 512 nodes, and bit-slices them into the planes of the lines. Returns a plane that
    /// says which of the 512 places hold a node. The other places hold stale data.
    #[inline(always)]
    pub fn take(&mut self, planes: &mut Planes<P>) -> P {
        let none = planes[Slot::NONE];
        self.make_room();
        let taken = self.top.min(PLANE_BITS);
        self.top -= taken;
        for half in 0..2 {
            let source = &self.nodes[half][self.top..].as_chunks().0[..64];
            let batch = &mut self.batch[half];
            transpose(
                &mut planes.lines()[half],
                #[inline(always)]
                |i| {
                    batch[i] = none.with_words(source[i]);
                    batch[i]
                },
            );
        }
        none.first(taken)
    }

    /// Pushes the children of those nodes of the last batch that are set in `alive`. `widths` says
    /// how many children each has, and `choices` which moves make them.
    #[inline(always)]
    pub fn branch(&mut self, alive: P, widths: &Widths<P>, choices: &[P; 64], moves: &Moves) {
        let [low, high] = &mut self.nodes;
        let [Some(low), Some(high)] = [low, high].map(|half| half[self.top..].first_chunk_mut())
        else {
            unreachable!("`take` has made room")
        };
        let mut children =
            Children { batch: &self.batch, choices, moves, out: [low, high], made: 0 };
        // Nodes are taken by their number of children, so that the loop over the children is seldom
        // mispredicted.
        let Widths { one, two, three, more, .. } = *widths;
        children.of::<0>(alive & more);
        children.of::<3>(alive & three);
        children.of::<2>(alive & two);
        children.of::<1>(alive & one);
        self.top += children.made;
    }
}

/// Writes the children of a batch to the room above the top of the stack.
struct Children<'a, P> {
    batch: &'a [[P; 64]; 2],
    choices: &'a [P; 64],
    moves: &'a Moves,
    out: [&'a mut [u64; MOST_CHILDREN]; 2],
    made: usize,
}

impl<P: Plane> Children<'_, P> {
    /// Writes the children of `parents`. Each must have exactly `COUNT`, or may have any number if
    /// `COUNT` is 0.
    #[inline(always)]
    fn of<const COUNT: usize>(&mut self, parents: P) {
        for word in 0..PLANE_WORDS {
            let mut bits = parents.words()[word];
            while bits != 0 {
                let bit = bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let parent = [self.batch[0][bit].words()[word], self.batch[1][bit].words()[word]];
                let mut squares = self.choices[bit].words()[word];
                let first = first_move(squares);
                let count = if COUNT == 0 { (squares as u16).count_ones() as usize } else { COUNT };
                // `at` always equals `made`. The `min` lets the compiler drop the bounds checks
                // below.
                let at = self.made.min(MOST_CHILDREN - count);
                for child in 0..count {
                    let step = first + squares.trailing_zeros() as usize;
                    squares &= squares.wrapping_sub(1);
                    for half in 0..2 {
                        self.out[half][at + child] = parent[half] & self.moves[half][step];
                    }
                }
                self.made += count;
            }
        }
    }
}
