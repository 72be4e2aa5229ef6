//! A set of small numbers, as a bit set of `WORDS` 64-bit words. Its size is fixed so that it is
//! `Copy`.

use std::ops::{BitAnd, BitOr, Sub};
use std::{array, iter};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The set of one number. It is made word by word, so that it can stay in registers.
    #[inline]
    pub fn only(number: usize) -> Self {
        Self(array::from_fn(|word| u64::from(number / 64 == word) << (number % 64)))
    }

    #[inline]
    pub fn toggle(&mut self, number: usize) {
        self.0[number / 64] ^= 1 << (number % 64);
    }

    #[inline]
    pub fn contains(&self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        let mut word = 0;
        let mut bits = self.0[0];
        iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let bit = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(64 * word + bit)
        })
    }
}

impl<const WORDS: usize> FromIterator<usize> for Set<WORDS> {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut set = Self::EMPTY;
        numbers.into_iter().for_each(|number| set.0[number / 64] |= 1 << (number % 64));
        set
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $on_words:expr) => {
        impl<const WORDS: usize> $name for Set<WORDS> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|word| $on_words(self.0[word], other.0[word])))
            }
        }
    };
}

operator!(BitAnd, bitand, |a: u64, b: u64| a & b);
operator!(BitOr, bitor, |a: u64, b: u64| a | b);
operator!(Sub, sub, |a: u64, b: u64| a & !b);
