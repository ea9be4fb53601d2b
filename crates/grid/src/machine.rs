//! Chooses the SIMD instructions and the threads that kernels run on. This module is shared among
//! Tilewright's own crates, and is not part of the API. No result may depend on anything here.

use fearless_simd::Level;

/// The best SIMD instruction set that this CPU has.
#[inline]
pub fn simd() -> Level {
    #[cfg(feature = "any-simd-level")]
    if let Some(level) = forced::LEVEL.get() {
        return level;
    }
    Level::new()
}

/// Starts to bring `value` into the cache, without waiting for it. It does nothing except on
/// x86-64, the only target with a safe prefetch.
#[inline(always)]
pub fn prefetch<T>(level: Level, value: &T) {
    cfg_select! {
        target_arch = "x86_64" => {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            const CACHE_LINE: usize = 64;
            fearless_simd::kernel!(
                #[inline(always)]
                fn line(_sse2: Sse2, address: *const i8) {
                    _mm_prefetch::<_MM_HINT_T0>(address);
                }
            );
            let Some(sse2) = level.as_sse2() else { return };
            for offset in (0..size_of::<T>()).step_by(CACHE_LINE) {
                line(sse2, std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset));
            }
        }
        _ => { _ = (level, value); }
    }
}

/// How many parts to cut `work` into, given that a thread is only worth waking for `least` units of
/// work. Without the `parallel` feature the answer is 1.
#[inline]
pub fn parts(work: u64, least: u64) -> usize {
    let most = usize::try_from(work / least).unwrap_or(usize::MAX);
    if most < 2 { 1 } else { most.min(threads()) }
}

fn threads() -> usize {
    cfg_select! {
        feature = "parallel" => { rayon::current_num_threads() }
        _ => { 1 }
    }
}

/// Calls `work` on each part, in parallel if there are threads, and returns the results in order.
pub fn map<T: Send, R: Send>(
    parts: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let parts: Vec<_> = parts.into_iter().collect();
    #[cfg(feature = "parallel")]
    if parts.len() > 1 && threads() > 1 {
        use rayon::prelude::*;
        return parts.into_par_iter().map(&work).collect();
    }
    parts.into_iter().map(work).collect()
}

/// Cuts `items` into slices that are not much shorter than `least`, and calls [`map`] on those.
pub fn map_runs<T: Sync, R: Send>(
    items: &[T],
    least: u64,
    work: impl Fn(&[T]) -> R + Sync,
) -> Vec<R> {
    map(items.chunks(items.len().div_ceil(parts(items.len() as u64, least)).max(1)), work)
}

#[cfg(feature = "any-simd-level")]
pub use forced::on_every_level;

#[cfg(feature = "any-simd-level")]
mod forced {
    use fearless_simd::Level;
    use std::cell::Cell;

    thread_local! {
        pub(super) static LEVEL: Cell<Option<Level>> = const { Cell::new(None) };
    }

    /// Runs `test` once for each instruction set that the CPU has, and once without SIMD. Each
    /// time, this thread's kernels are forced to use that set.
    pub fn on_every_level(mut test: impl FnMut(Level)) {
        let best = Level::new();
        let levels = [best, Level::fallback()].into_iter();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = levels
            .chain(best.as_sse2().map(Level::Sse2))
            .chain(best.as_sse4_2().map(Level::Sse4_2))
            .chain(best.as_avx512().and(best.as_avx2()).map(Level::Avx2));
        for level in levels {
            LEVEL.set(Some(level));
            test(level);
        }
        LEVEL.set(None);
    }
}
