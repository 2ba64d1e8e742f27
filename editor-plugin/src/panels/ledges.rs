//! The Ledge Map window, and the map's lines in the view while it is open.

use std::time::Instant;

use fyrox::gui::brush::Brush;
use fyrox::gui::progress_bar::{ProgressBar, ProgressBarBuilder, ProgressBarMessage};
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::text::{Text, TextBuilder, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::Window;
use fyrox::gui::wrap_panel::WrapPanelBuilder;
use fyrox::gui::{HorizontalAlignment, Orientation, UserInterface};
use fyrox_adapter::Sketch;
use fyrox_adapter::gameplay_core::overlay::Pen;
use fyrox_adapter::ledge_core::{Hold, Probes};
use fyrox_adapter::world_of;
use fyroxed_base::Editor;

use super::{is_in_sight, open_window, paragraph, spaced};
use crate::gizmos;
use crate::ledge_map::{Approach, Climber, LedgeMap, Piece, Stop, Subject, Verdict, fingerprint};
use crate::prelude::*;

const CLASSES: [(&str, Color); 6] = [
    ("climbable", Color::opaque(40, 255, 90)),
    ("hang only", Color::opaque(255, 205, 0)),
    ("mantle only", Color::opaque(70, 200, 255)),
    ("refused", Color::opaque(255, 60, 60)),
    ("ladder top", Color::WHITE),
    ("bank", Color::opaque(120, 140, 255)),
];
const STOP_COLOR: Color = Color::opaque(255, 110, 255);
/// The height of the post that marks a stop, for the default body.
const STOP_HEIGHT: f32 = 0.4;
/// Only about this many pieces are drawn: those nearest to the eye.
const MOST_DRAWN: usize = 20_000;
/// A click picks an edge within this angle of it, in radians.
const PICK_ANGLE: f32 = 0.02;

fn class(piece: &Piece) -> usize {
    match piece.verdict {
        _ if matches!(piece.approach, Some(Approach::Handholds(..))) => 4,
        _ if piece.approach.is_some() => 5,
        Verdict::Climbable(_) => 0,
        Verdict::HangOnly(..) => 1,
        Verdict::Refused(_) if piece.can_mantle => 2,
        _ => 3,
    }
}

/// A line in the view, and what a click on it shows.
#[derive(Clone, Copy)]
enum Mark<'a> {
    Edge(&'a Piece),
    Stop(&'a Stop),
}

impl Mark<'_> {
    /// Stops come first, so that they win a tie.
    fn all(map: &LedgeMap) -> impl Iterator<Item = Mark<'_>> {
        map.stops().iter().map(Mark::Stop).chain(map.pieces().iter().map(Mark::Edge))
    }

    fn ends(self, subject: &Subject) -> [Vec3; 2] {
        match self {
            Self::Edge(piece) => piece.ends,
            Self::Stop(stop) => [
                stop.point,
                stop.point + subject.climber.up * STOP_HEIGHT * subject.climber.tuning.body().scale,
            ],
        }
    }

    fn middle(self, subject: &Subject) -> Vec3 {
        let [start, end] = self.ends(subject);
        start.midpoint(end)
    }

    /// Three lines, about a pixel apart, make one bold one that stands clear of the surface.
    fn draw(self, sketch: &mut Sketch, subject: &Subject, eye: Vec3) {
        let ([start, end], up) = (self.ends(subject), subject.climber.up);
        let (across, outward, color) = match self {
            Self::Edge(piece) => (up, piece.outward, CLASSES[class(piece)].1),
            Self::Stop(stop) => (stop.hold.right(up), stop.hold.normal, STOP_COLOR),
        };
        let pixel = 0.0012 * start.distance(eye);
        for offset in [across + outward, across * 2.0 + outward, across + outward * 2.0] {
            sketch.line(start + offset * pixel, end + offset * pixel, color);
        }
        if let Self::Edge(Piece {
            approach: Some(Approach::Handholds(_, drop, _) | Approach::Bank(drop)),
            ..
        }) = self
        {
            let top = start.midpoint(end) + outward * 3.0 * pixel;
            sketch.line(top, top - up * *drop, color);
        }
    }

    fn explained(self) -> (String, Option<Hold>) {
        match self {
            Self::Edge(piece) => (piece.to_string(), piece.verdict.hold().copied()),
            Self::Stop(stop) => (stop.to_string(), Some(stop.hold)),
        }
    }
}

pub(crate) struct LedgePanel {
    pub window: Handle<Window>,
    title: Handle<Text>,
    counts: [Handle<Text>; CLASSES.len()],
    stops: Handle<Text>,
    bar: Handle<ProgressBar>,
    reason: Handle<Text>,
    map: Option<(u64, LedgeMap)>,
    /// Where the user picked, so that the pick survives the map being made again.
    picked_at: Option<Vec3>,
    /// The middle of what is picked there, and how the body would hang.
    picked: Option<(Vec3, Option<Hold>)>,
}

impl LedgePanel {
    pub(crate) fn open(editor: &mut Editor) -> Self {
        let context = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let (title, reason) =
            (TextBuilder::new(spaced()).build(context), paragraph(spaced()).build(context));
        let mut colored = |color| {
            TextBuilder::new(spaced().with_foreground(Brush::Solid(color).into())).build(context)
        };
        let (counts, stops) = (CLASSES.map(|(_, color)| colored(color)), colored(STOP_COLOR));
        let legend = WrapPanelBuilder::new(
            WidgetBuilder::new().with_children(counts.map(|count| count.to_base())),
        )
        .with_orientation(Orientation::Horizontal)
        .build(context);
        let bar = ProgressBarBuilder::new(spaced().with_height(10.0)).build(context);
        let column = StackPanelBuilder::new(
            WidgetBuilder::new()
                .with_child(title)
                .with_child(legend)
                .with_child(stops)
                .with_child(bar)
                .with_child(reason),
        )
        .build(context);
        let window = open_window(
            editor,
            "Clamber Ledge Map",
            [470.0, 190.0],
            HorizontalAlignment::Left,
            column.to_base(),
        );
        Self { window, title, counts, stops, bar, reason, map: None, picked_at: None, picked: None }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.map.as_ref().is_some_and(|(_, map)| !map.is_done())
    }

    pub(crate) fn is_for(&self, subject: &Subject) -> bool {
        self.map.as_ref().is_some_and(|(_, map)| map.subject() == subject)
    }

    /// Starts the map again if the scenery or the `character` has changed.
    pub(crate) fn refresh(
        &mut self,
        ui: &UserInterface,
        graph: &Graph,
        root: Handle<Node>,
        character: Handle<Node>,
    ) {
        let who = graph
            .try_get_node(character)
            .map_or("a character with the default settings".to_owned(), |node| {
                format!("\"{}\"", node.name())
            });
        ui.send(self.title, TextMessage::Text(format!("Edges for {who}:")));
        let (scenery, subject) = (fingerprint(graph, root), Subject::of(graph, character));
        if !self.is_for(&subject) || self.map.as_ref().is_some_and(|(known, _)| *known != scenery) {
            self.map = Some((scenery, LedgeMap::new(graph, root, subject)));
            self.report(ui);
        }
    }

    pub(crate) fn work(&mut self, ui: &UserInterface, graph: &Graph) {
        if let Some((_, map)) = self.map.as_mut().filter(|(_, map)| !map.is_done()) {
            let deadline = Instant::now() + LedgeMap::SLICE;
            map.work(graph, || Instant::now() < deadline);
            self.report(ui);
        }
    }

    fn report(&mut self, ui: &UserInterface) {
        let Some((_, map)) = &self.map else { return };
        let mut metres = [0.0; CLASSES.len()];
        for piece in map.pieces() {
            metres[class(piece)] += piece.ends[0].distance(piece.ends[1]);
        }
        for ((text, (name, _)), metres) in self.counts.into_iter().zip(CLASSES).zip(metres) {
            ui.send(text, TextMessage::Text(format!("{metres:.0} m {name}")));
        }
        ui.send(self.bar, ProgressBarMessage::Progress(map.progress()));
        ui.send(self.bar, WidgetMessage::Visibility(!map.is_done()));
        let stops = format!("places where a shimmy stops: {}", map.stops().len());
        ui.send(self.stops, TextMessage::Text(stops));
        let picked = self.picked_at.and_then(|place| {
            let mark =
                Mark::all(map).find(|mark| mark.middle(map.subject()).distance(place) < 0.05)?;
            Some((place, mark.explained()))
        });
        self.picked = picked.as_ref().map(|&(place, (_, hold))| (place, hold));
        let reason =
            picked.map_or("Click an edge or a post to see why.".to_owned(), |(_, (why, _))| why);
        ui.send(self.reason, TextMessage::Text(reason));
    }

    /// Picks the visible mark nearest to a ray from the eye.
    pub(crate) fn pick(&mut self, ui: &UserInterface, graph: &Graph, eye: Vec3, direction: Vec3) {
        let Some((_, map)) = &self.map else { return };
        let off_the_ray = |mark: &Mark| {
            let [a, b] =
                mark.ends(map.subject()).map(|end| (end - eye).normalize_or_zero() - direction);
            a.lerp(
                b,
                (-a.dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0),
            )
            .length()
        };
        let near = Mark::all(map)
            .filter(|mark| off_the_ray(mark) < PICK_ANGLE)
            .filter(|mark| is_in_sight(graph, eye, mark.middle(map.subject())));
        let nearest = near.min_by(|a, b| off_the_ray(a).total_cmp(&off_the_ray(b)));
        self.picked_at = nearest.map(|mark| mark.middle(map.subject()));
        self.report(ui);
    }

    pub(crate) fn draw(&self, sketch: &mut Sketch, graph: &Graph, eye: Vec3) {
        let Some((_, map)) = &self.map else { return };
        let (subject, mut drawn) = (map.subject(), Mark::all(map).collect::<Vec<_>>());
        if drawn.len() > MOST_DRAWN {
            drawn.select_nth_unstable_by_key(MOST_DRAWN, |mark| {
                mark.ends(subject)[0].distance_squared(eye).to_bits()
            });
            drawn.truncate(MOST_DRAWN);
        }
        for mark in drawn {
            mark.draw(sketch, subject, eye);
        }
        if let Some((place, hold)) = &self.picked {
            sketch.mark(*place, 0.2, Color::WHITE);
            if let Some(hold) = hold {
                let Climber { tuning, up, .. } = &subject.climber;
                let feet = Probes::new(&world_of(graph, Handle::NONE), tuning.body(), *up)
                    .hanging_feet(hold);
                gizmos::ghost(sketch, hold, feet, *up, tuning);
            }
        }
    }
}
