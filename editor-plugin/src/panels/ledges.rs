//! The Ledge Map window, and the map's lines in the view while it is open.

use std::time::Instant;

use fyrox::gui::brush::Brush;
use fyrox::gui::progress_bar::{ProgressBar, ProgressBarBuilder, ProgressBarMessage};
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::text::{Text, TextBuilder, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::Window;
use fyrox::gui::{HorizontalAlignment, Orientation, UserInterface};
use fyrox_adapter::FyroxWorld;
use fyrox_adapter::Sketch;
use fyrox_adapter::ledge_core::{Filter, Probes, World};
use fyroxed_base::Editor;

use super::{open_window, paragraph, spaced};
use crate::gizmos;
use crate::ledge_map::{LedgeMap, Piece, Subject, Verdict, fingerprint};
use crate::prelude::*;

const CLASSES: [(&str, Color); 3] = [
    ("climbable", Color::opaque(40, 255, 90)),
    ("hang only", Color::opaque(255, 205, 0)),
    ("refused", Color::opaque(255, 60, 60)),
];
/// Only about this many pieces are drawn: those nearest to the eye.
const MOST_DRAWN: usize = 20_000;
/// A click picks an edge within this angle of it, in radians.
const PICK_ANGLE: f32 = 0.02;

fn class(verdict: &Verdict) -> usize {
    match verdict {
        Verdict::Climbable(_) => 0,
        Verdict::HangOnly(..) => 1,
        Verdict::Refused(_) => 2,
    }
}

fn middle(piece: &Piece) -> Vec3 {
    piece.ends[0].midpoint(piece.ends[1])
}

pub(crate) struct LedgePanel {
    pub window: Handle<Window>,
    title: Handle<Text>,
    counts: [Handle<Text>; 3],
    bar: Handle<ProgressBar>,
    reason: Handle<Text>,
    map: Option<(u64, LedgeMap)>,
    /// Where the user picked, so that the pick survives the map being made again.
    picked_at: Option<Vec3>,
    picked: Option<Piece>,
}

impl LedgePanel {
    pub(crate) fn open(editor: &mut Editor) -> Self {
        let context = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let (title, reason) =
            (TextBuilder::new(spaced()).build(context), paragraph(spaced()).build(context));
        let counts = CLASSES.map(|(_, color)| {
            TextBuilder::new(spaced().with_foreground(Brush::Solid(color).into())).build(context)
        });
        let legend = StackPanelBuilder::new(
            WidgetBuilder::new().with_children(counts.map(|count| count.to_base())),
        )
        .with_orientation(Orientation::Horizontal)
        .build(context);
        let bar = ProgressBarBuilder::new(spaced().with_height(10.0)).build(context);
        let column = StackPanelBuilder::new(
            WidgetBuilder::new()
                .with_child(title)
                .with_child(legend)
                .with_child(bar)
                .with_child(reason),
        )
        .build(context);
        let window = open_window(
            editor,
            "Clamber Ledge Map",
            [380.0, 140.0],
            HorizontalAlignment::Left,
            column.to_base(),
        );
        Self { window, title, counts, bar, reason, map: None, picked_at: None, picked: None }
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
        let mut metres = [0.0; 3];
        map.pieces().iter().for_each(|piece| {
            metres[class(&piece.verdict)] += piece.ends[0].distance(piece.ends[1])
        });
        for ((text, (name, _)), metres) in self.counts.into_iter().zip(CLASSES).zip(metres) {
            ui.send(text, TextMessage::Text(format!("{metres:.0} m {name}")));
        }
        ui.send(self.bar, ProgressBarMessage::Progress(map.progress()));
        ui.send(self.bar, WidgetMessage::Visibility(!map.is_done()));
        self.picked = self.picked_at.and_then(|place| {
            map.pieces().iter().find(|piece| middle(piece).distance(place) < 0.05).copied()
        });
        let reason = self
            .picked
            .map_or("Click an edge to see why.".to_owned(), |piece| piece.verdict.to_string());
        ui.send(self.reason, TextMessage::Text(reason));
    }

    /// Picks the visible edge nearest to a ray from the eye.
    pub(crate) fn pick(&mut self, ui: &UserInterface, graph: &Graph, eye: Vec3, direction: Vec3) {
        let Some((_, map)) = &self.map else { return };
        let off_the_ray = |piece: &Piece| {
            let [a, b] = piece.ends.map(|end| (end - eye).normalize_or_zero() - direction);
            a.lerp(
                b,
                (-a.dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0),
            )
            .length()
        };
        let world = FyroxWorld::new(graph, Handle::NONE).without_characters();
        let is_in_sight = |piece: &&Piece| {
            let (way, far) = (middle(piece) - eye).normalize_and_length();
            world.cast_ray(eye, way, far * 0.98, &Filter::solids(u32::MAX)).is_none()
        };
        let near =
            map.pieces().iter().filter(|piece| off_the_ray(piece) < PICK_ANGLE).filter(is_in_sight);
        self.picked_at = near.min_by(|a, b| off_the_ray(a).total_cmp(&off_the_ray(b))).map(middle);
        self.report(ui);
    }

    pub(crate) fn draw(&self, sketch: &mut Sketch, graph: &Graph, eye: Vec3) {
        let Some((_, map)) = &self.map else { return };
        let (Subject { tuning, up, .. }, mut drawn) =
            (map.subject(), map.pieces().iter().collect::<Vec<_>>());
        if drawn.len() > MOST_DRAWN {
            drawn.select_nth_unstable_by_key(MOST_DRAWN, |piece| {
                piece.ends[0].distance_squared(eye).to_bits()
            });
            drawn.truncate(MOST_DRAWN);
        }
        for piece in drawn {
            // Three lines, about a pixel apart, make one bold one that stands clear of the surface.
            let pixel = 0.0012 * piece.ends[0].distance(eye);
            for offset in
                [*up + piece.outward, *up * 2.0 + piece.outward, *up + piece.outward * 2.0]
            {
                sketch.line(
                    piece.ends[0] + offset * pixel,
                    piece.ends[1] + offset * pixel,
                    CLASSES[class(&piece.verdict)].1,
                );
            }
        }
        if let Some(piece) = &self.picked {
            sketch.mark(middle(piece), 0.2, Color::WHITE);
            if let Some(hold) = piece.verdict.hold() {
                let feet = Probes::new(&FyroxWorld::new(graph, Handle::NONE), tuning.body(), *up)
                    .hanging_feet(hold);
                gizmos::ghost(sketch, hold, feet, *up, tuning);
            }
        }
    }
}
