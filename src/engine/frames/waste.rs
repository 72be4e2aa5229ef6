//! The count of the needy squares on two empty rows that lie far apart.
//!
//! A diagonal meets each of the rows once, and only a few diagonals are long enough to meet both.
//! So the two rows need nearly a diagonal for each of their needy squares. For example, 13 queens
//! on a board of side 26 leave 13 columns empty at least. That makes 26 needy squares on the two
//! rows, and the queens have just 26 diagonals. Hardly any may be wasted.

use super::lines::Lines;

/// So many of the empty rows nearest the top are each paired with so many nearest the bottom.
const OUTER_ROWS: usize = 3;

/// Draws what follows from each pair of outer empty rows, on a board of this `width`. `None` means
/// a contradiction.
#[inline(always)]
pub fn limit(lines: &mut Lines, queens: usize, width: usize) -> Option<()> {
    let mut from_top = lines.rows.empty;
    for _ in 0..OUTER_ROWS {
        let top = from_top.trailing_zeros() as usize;
        from_top &= from_top.wrapping_sub(1);
        let mut from_bottom = from_top;
        for _ in 0..OUTER_ROWS {
            let Some(bottom) = from_bottom.checked_ilog2() else { break };
            from_bottom ^= 1 << bottom;
            limit_pair(lines, queens, width, [top, bottom as usize])?;
        }
    }
    Some(())
}

#[inline(always)]
fn limit_pair(
    lines: &mut Lines,
    queens: usize,
    width: usize,
    [top, bottom]: [usize; 2],
) -> Option<()> {
    let size = |lines: u64| lines.count_ones() as i32;
    let (upper, lower) = (lines.uncovered(top), lines.uncovered(bottom));
    let needy = size(upper & lines.cols.empty) + size(lower & lines.cols.empty);

    // A *shared* diagonal may cover a needy square on both rows. It is named by its upper square.
    let gap = bottom - top;
    let shared_sums = upper & lower << gap & !(lines.sums.empty >> top) as u64;
    let shared_differences =
        upper & lower >> gap & !(lines.differences.empty >> lines.rise(top)) as u64;

    // More columns must become empty. Each costs a diagonal for each of its two squares that is not
    // covered yet, and at best they are the cheapest ones.
    let undecided = lines.undecided_cols();
    let by_cost = [!(upper | lower), upper ^ lower, upper & lower].map(|own| own & undecided);
    let missing = (width - queens) as i32 - size(lines.cols.empty);
    let beyond_free = missing - size(by_cost[0]);
    let beyond_cheap = beyond_free - size(by_cost[1]);

    let supply = lines.diagonals_left(queens) + size(shared_sums) + size(shared_differences);
    let spare = supply - needy - beyond_free.max(0) - beyond_cheap.max(0);
    if spare >= 2 {
        return Some(());
    }
    if spare < 0 {
        return None;
    }

    // To swap one of the cheapest columns for a dearer one may cost more than is to spare.
    let dearest_taken = i32::from(beyond_free > 0) + i32::from(beyond_cheap > 0);
    let cheapest_left = i32::from(beyond_free >= 0) + i32::from(beyond_cheap >= 0);
    for (cost, columns) in (0..).zip(by_cost) {
        if cost - dearest_taken > spare {
            lines.cols.occupied |= columns;
        } else if cheapest_left - cost > spare {
            lines.cols.empty |= columns;
        }
    }

    // With nothing to spare, every further diagonal is of use here, and every shared one is needed.
    if spare == 0 {
        let (upper, lower) = (u128::from(upper), u128::from(lower));
        let sums = upper << top | lower << bottom;
        let differences = upper << lines.rise(top) | lower << lines.rise(bottom);
        lines.sums.empty |= lines.diagonals() & !(sums | lines.sums.occupied);
        lines.differences.empty |= lines.diagonals() & !(differences | lines.differences.occupied);
        lines.sums.occupied |= u128::from(shared_sums) << top;
        lines.differences.occupied |= u128::from(shared_differences) << lines.rise(top);
        lines.cols.empty |=
            shared_sums | shared_sums >> gap | shared_differences | shared_differences << gap;
    }
    Some(())
}
