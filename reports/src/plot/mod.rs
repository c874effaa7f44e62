//! Charts in one style, as SVG and PNG, with a bundled font.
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
mod draw;
mod image;
mod marker;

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
    /// a colour-vision deficiency can tell apart.
    pub fn nth(index: usize) -> Pen {
        const COLOURS: [Colour; 9] = [
            [0, 114, 178],
            [213, 94, 0],
            [0, 158, 115],
            [204, 121, 167],
            [230, 159, 0],
            [86, 180, 233],
            [102, 60, 160],
            [125, 125, 125],
            [128, 80, 30],
        ];
        Pen { colour: COLOURS[index % COLOURS.len()], shape: index % marker::SHAPES }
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
    Cloud(Pen, Vec<Point>),
    Block(Colour, [Point; 2]),
    Label(Colour, Point, String),
}

/// Marks between two axes, drawn in the order in which they were added.
#[derive(Clone, Debug)]
pub struct Chart {
    title: String,
    subtitle: String,
    x: Axis,
    y: Axis,
    size: (u32, u32),
    marks: Vec<Mark>,
    legend: Vec<(Pen, String)>,
}

impl Chart {
    /// An empty chart of 640 by 400 pixels.
    pub fn new(title: &str, x: Axis, y: Axis) -> Chart {
        let title = title.to_owned();
        let subtitle = String::new();
        Chart { title, subtitle, x, y, size: (640, 400), marks: Vec::new(), legend: Vec::new() }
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
        self.thin_cloud(pen, points, 4000)
    }

    /// Keeps one point in each cell of an ever coarser grid until at most `most` are left, so that
    /// outliers stay.
    pub(crate) fn thin_cloud(
        &mut self,
        pen: Pen,
        mut points: Vec<Point>,
        most: usize,
    ) -> &mut Chart {
        let mut cells = 300.0;
        loop {
            let mut taken = std::collections::HashSet::new();
            let cell = |axis: &Axis, value| (axis.share(value) * cells) as u16;
            points.retain(|&(x, y)| taken.insert((cell(&self.x, x), cell(&self.y, y))));
            if points.len() <= most.max(1) {
                break;
            }
            cells /= 1.3;
        }
        self.add(Mark::Cloud(pen, points))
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
