//! Charts in one style, as SVG, PNG and PDF, with a bundled font.
//!
//! ```
//! use dokulab_reports::plot::{Axis, Chart, Pen};
//!
//! let mut chart = Chart::new("Growth", Axis::count("Order", 5), Axis::time("Time", 1e-6, 1.0));
//! chart.line(Pen::nth(0), vec![(3.0, 1e-6), (4.0, 1e-4), (5.0, 1.0)]).key(Pen::nth(0), "dlx");
//! assert!(chart.to_svg()?.contains("dlx"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod axis;
mod layout;
mod marker;
mod pdf;
mod picture;
mod png;
mod svg;

pub use axis::Axis;

/// A place in a chart, in the units of its axes.
pub type Point = (f64, f64);

/// Red, green and blue.
pub type Colour = [u8; 3];

/// A colour with a marker shape, so that series stay apart in grey print too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pen {
    colour: Colour,
    shape: usize,
}

impl Pen {
    /// Black, for a reference series.
    pub const BLACK: Pen = Pen { colour: [30, 30, 30], shape: marker::NONE };

    /// The pen of series number `index`. The first colours are Okabe and Ito's, which people with
    /// a colour-vision deficiency can tell apart. None is grey, which stands for "not solved".
    pub fn nth(index: usize) -> Pen {
        const COLOURS: [Colour; 12] = [
            [0, 114, 178],
            [213, 94, 0],
            [0, 158, 115],
            [204, 121, 167],
            [230, 159, 0],
            [86, 180, 233],
            [102, 60, 160],
            [150, 160, 0],
            [128, 80, 30],
            [200, 20, 70],
            [0, 85, 85],
            [250, 130, 120],
        ];
        Pen { colour: COLOURS[index % COLOURS.len()], shape: index % marker::SHAPES }
    }

    /// A pen that only stands for an area of this colour in a legend.
    pub(crate) fn swatch(colour: Colour) -> Pen {
        Pen { colour, shape: marker::NONE }
    }

    /// Its colour.
    pub fn colour(self) -> Colour {
        self.colour
    }
}

#[derive(Clone, Debug)]
enum Mark {
    Line(Pen, Vec<Point>),
    Guide(Vec<Point>),
    Markers(Pen, Vec<Point>),
    /// A point may have a number, by which a page's script knows it.
    Cloud(Pen, Vec<(Point, Option<usize>)>),
    Block(Colour, [Point; 2]),
    Label(Colour, Point, String),
}

impl Mark {
    fn pen(&self) -> Option<Pen> {
        match self {
            Mark::Line(pen, _) | Mark::Markers(pen, _) | Mark::Cloud(pen, _) => Some(*pen),
            _ => None,
        }
    }
}

/// Marks between two axes, drawn in the order in which they were added.
#[derive(Clone, Debug)]
pub struct Chart {
    title: String,
    subtitle: String,
    x: Axis,
    y: Axis,
    size: (u32, u32),
    /// If set, the chart is as high as it must be to give the space between the axes this height.
    plot_height: Option<f64>,
    marks: Vec<Mark>,
    legend: Vec<(Pen, String)>,
}

impl Chart {
    /// The width in pixels that fills one column of a paper, and reads well on a phone.
    pub(crate) const COLUMN_WIDTH: u32 = 460;

    /// An empty chart of 640 by 400 pixels.
    pub fn new(title: &str, x: Axis, y: Axis) -> Chart {
        let title = title.to_owned();
        let subtitle = String::new();
        Chart {
            title,
            subtitle,
            x,
            y,
            size: (640, 400),
            plot_height: None,
            marks: Vec::new(),
            legend: Vec::new(),
        }
    }

    /// Sets a smaller line under the title.
    pub fn subtitle(&mut self, text: &str) -> &mut Chart {
        self.subtitle = text.to_owned();
        self
    }

    /// Sets the size in pixels. The PNG has twice as many each way.
    pub fn size(&mut self, width: u32, height: u32) -> &mut Chart {
        self.size = (width.clamp(200, 2000), height.clamp(150, 2000));
        self
    }

    /// Sets the width, and the height between the axes. The titles and the legend come on top.
    pub(crate) fn plot_size(&mut self, width: u32, height: u32) -> &mut Chart {
        self.plot_height = Some(height.into());
        self.size(width, height)
    }

    /// Adds an entry to the legend.
    pub fn key(&mut self, pen: Pen, label: &str) -> &mut Chart {
        self.legend.push((pen, label.to_owned()));
        self
    }

    /// Joins points with a line.
    pub fn line(&mut self, pen: Pen, points: Vec<Point>) -> &mut Chart {
        self.add(Mark::Line(pen, points))
    }

    /// Joins points with a dashed grey line: a limit or a diagonal.
    pub fn guide(&mut self, points: Vec<Point>) -> &mut Chart {
        self.add(Mark::Guide(points))
    }

    /// Puts the pen's marker on each of a few points.
    pub fn markers(&mut self, pen: Pen, points: Vec<Point>) -> &mut Chart {
        self.add(Mark::Markers(pen, points))
    }

    /// Puts a small translucent marker on each of many points. Those that would be hidden under
    /// others are left out, so the size of the file is bounded.
    pub fn cloud(&mut self, pen: Pen, points: Vec<Point>) -> &mut Chart {
        let points = self.thinned(points.into_iter().map(|point| (point, None)).collect(), 4000);
        self.add(Mark::Cloud(pen, points))
    }

    /// As [`Chart::cloud`], with a number for each point and none left out.
    pub(crate) fn numbered_cloud(
        &mut self,
        pen: Pen,
        points: impl Iterator<Item = (Point, usize)>,
    ) -> &mut Chart {
        self.add(Mark::Cloud(pen, points.map(|(point, number)| (point, Some(number))).collect()))
    }

    /// Keeps one point in each cell of an ever coarser grid until at most `most` are left, so that
    /// outliers stay.
    pub(crate) fn thinned<T>(&self, mut points: Vec<(Point, T)>, most: usize) -> Vec<(Point, T)> {
        let mut cells = 300.0;
        loop {
            let mut taken = std::collections::HashSet::new();
            let cell = |axis: &Axis, value| (axis.share(value) * cells) as u16;
            points.retain(|&((x, y), _)| taken.insert((cell(&self.x, x), cell(&self.y, y))));
            if points.len() <= most.max(1) {
                return points;
            }
            cells /= 1.3;
        }
    }

    /// Fills the rectangle between two corners.
    pub fn block(&mut self, colour: Colour, corners: [Point; 2]) -> &mut Chart {
        self.add(Mark::Block(colour, corners))
    }

    /// Writes small text, centred on a point.
    pub fn label(&mut self, colour: Colour, at: Point, text: &str) -> &mut Chart {
        self.add(Mark::Label(colour, at, text.to_owned()))
    }

    fn add(&mut self, mark: Mark) -> &mut Chart {
        self.marks.push(mark);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::{Axis, Chart, Pen};

    #[test]
    fn names_stay_text_and_every_form_is_drawn() {
        let name = "<b>&\u{1}\"数";
        let mut chart = Chart::new(name, Axis::count(name, 3), Axis::categories(name, [name]));
        chart.size(400, 200).line(Pen::nth(1), vec![(0.0, 0.0), (9.0, f64::NAN)]);
        chart.key(Pen::nth(1), name).label([0; 3], (1.0, 0.0), name);
        let svg = chart.to_svg().unwrap();
        assert!(svg.starts_with("<svg width=\"400\" height=\"200\"") && !svg.contains("NaN"));
        assert_eq!(svg.matches("&lt;b&gt;&amp; &quot;数").count(), 6);
        let png = chart.to_png().unwrap();
        let reader = png::Decoder::new(&png[..]).read_info().unwrap();
        assert_eq!(reader.info().size(), (800, 400));
        assert!(chart.to_pdf().starts_with(b"%PDF"));
    }

    #[test]
    fn no_entry_of_a_long_legend_is_cut_or_falls_outside() {
        let mut chart = Chart::new("", Axis::count("", 3), Axis::count("", 3));
        let labels: Vec<String> =
            (0..30).map(|number| format!("sat commander minimal {number}")).collect();
        labels.iter().enumerate().for_each(|(at, label)| _ = chart.key(Pen::nth(at), label));
        let picture = chart.size(460, 200).picture();
        let is_shown = |label: &String| {
            picture.items.iter().any(|item| {
                matches!(&item.shape, super::picture::Shape::Text { text, start, .. } if text == label && start.1 < picture.height)
            })
        };
        assert!(labels.iter().all(is_shown));
    }
}
