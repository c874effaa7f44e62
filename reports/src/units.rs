//! Quantities as people read them.

use dokulab_engine::Shape;

/// Three significant digits, and every digit before the point.
pub fn significant(value: f64) -> String {
    if value == 0.0 || !value.is_finite() {
        return value.to_string();
    }
    if value >= 1e9 {
        return format!("{value:.2e}");
    }
    let rounded: f64 = format!("{value:.2e}").parse().unwrap_or(value);
    let decimals = (2.0 - rounded.abs().log10().floor()).clamp(0.0, 12.0) as usize;
    format!("{value:.decimals$}")
}

/// A time in the unit that suits it, such as `1.50 ms`.
pub fn time(seconds: f64) -> String {
    let (value, unit) = in_unit(seconds);
    format!("{} {unit}", significant(value))
}

/// As [`time`], without trailing zeros: for limits and ticks.
pub fn round_time(seconds: f64) -> String {
    let (value, unit) = in_unit(seconds);
    format!("{} {unit}", plain(value))
}

/// A person's time as `m:ss` or `h:mm:ss`.
pub fn clock(seconds: f64) -> String {
    match seconds.round() as u64 {
        whole @ ..3600 => format!("{}:{:02}", whole / 60, whole % 60),
        whole => format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60),
    }
}

/// A number without the noise of binary fractions.
pub(crate) fn plain(value: f64) -> String {
    format!("{value:.9e}").parse::<f64>().map_or(value, |short| short + 0.0).to_string()
}

fn in_unit(seconds: f64) -> (f64, &'static str) {
    let units = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")];
    let fitting = units.into_iter().find(|(scale, _)| seconds == 0.0 || seconds * scale >= 0.9995);
    let (scale, unit) = fitting.unwrap_or((1e9, "ns"));
    (seconds * scale, unit)
}

/// Sorts shapes by their size.
pub(crate) fn by_size(shape: Shape) -> (usize, Shape) {
    (shape.side(), shape)
}

/// The order, or the boxes if they are not square.
pub(crate) fn shape_name(shape: Shape) -> String {
    shape.order().map_or_else(|| shape.boxes(), |order| order.to_string())
}

/// An amount of memory.
pub(crate) fn bytes(amount: u64) -> String {
    match amount as f64 / f64::from(1 << 20) {
        mebibytes @ ..1024.0 => format!("{} MiB", significant(mebibytes)),
        mebibytes => format!("{} GiB", significant(mebibytes / 1024.0)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_three_digits_across_units() {
        let times = [2.04e-7, 9.9996e-4, 0.0123, 9.996, 4567.8, 0.0].map(time);
        assert_eq!(times, ["204 ns", "1.00 ms", "12.3 ms", "10.0 s", "4568 s", "0 s"]);
        assert_eq!([1e-7, 0.25, 120.0].map(round_time), ["100 ns", "250 ms", "120 s"]);
    }
}
