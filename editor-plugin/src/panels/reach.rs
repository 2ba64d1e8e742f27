//! The Reach Map window, and its shading in the view while it is open.

use std::time::Instant;

use fyrox::gui::brush::Brush;
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::text::{Text, TextBuilder, TextMessage};
use fyrox::gui::widget::WidgetBuilder;
use fyrox::gui::window::Window;
use fyrox::gui::{HorizontalAlignment, UserInterface};
use fyrox_adapter::gameplay_core::overlay::Pen;
use fyrox_adapter::ledge_core::{Filter, World};
use fyrox_adapter::nav_core::{Leg, LinkKind, Place, Reach};
use fyrox_adapter::{SceneMap, Sketch, engine, scenery_of};
use fyroxed_base::Editor;

use super::{is_in_sight, open_window, paragraph, spaced};
use crate::ledge_map::{Climber, LedgeMap, Subject, fingerprint_with_scripts};
use crate::prelude::*;

const CLASSES: [(&str, Color); 2] =
    [("reached", Color::opaque(30, 120, 255)), ("with no way back", Color::opaque(255, 90, 30))];
/// For the default body: how far from the character it looks, and half the side of a place's tile.
const RANGE: f32 = 80.0;
const HALF_TILE: f32 = 0.17;
/// Only about this many places are drawn: those nearest to the eye.
const MOST_DRAWN: usize = 15_000;
/// The ticks that are rehearsed between two looks at the clock.
const BUDGET: u32 = 100;

pub(crate) struct ReachPanel {
    pub window: Handle<Window>,
    title: Handle<Text>,
    counts: [Handle<Text>; CLASSES.len()],
    moves: Handle<Text>,
    survey: Option<Survey>,
}

struct Survey {
    /// What it was made of. A change starts it again.
    basis: (u64, Subject, Vec3),
    body: Handle<Node>,
    start: Vec3,
    reach: Reach,
    route: Vec<Leg>,
}

impl ReachPanel {
    pub(crate) fn open(editor: &mut Editor) -> Self {
        let context = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let [title, moves] = [(); 2].map(|()| paragraph(spaced()).build(context));
        let counts = CLASSES.map(|(_, color)| {
            TextBuilder::new(spaced().with_foreground(Brush::Solid(color).into())).build(context)
        });
        let rows = [title].into_iter().chain(counts).chain([moves]).map(|row| row.to_base());
        let column =
            StackPanelBuilder::new(WidgetBuilder::new().with_children(rows)).build(context);
        let window = open_window(
            editor,
            "Clamber Reach Map",
            [320.0, 160.0],
            HorizontalAlignment::Right,
            column.to_base(),
        );
        Self { window, title, counts, moves, survey: None }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.survey.as_ref().is_some_and(|it| !it.reach.is_done())
    }

    pub(crate) fn is_for(&self, body: Handle<Node>) -> bool {
        self.survey.as_ref().is_none_or(|it| it.body == body)
    }

    /// Starts again if the scenery or the character on `body` has changed.
    pub(crate) fn refresh(
        &mut self,
        ui: &UserInterface,
        graph: &Graph,
        root: Handle<Node>,
        body: Handle<Node>,
    ) {
        let basis = (
            fingerprint_with_scripts(graph, root),
            Subject::of(graph, body),
            engine::world_position(graph, body),
        );
        if self.survey.as_ref().is_some_and(|it| it.basis == basis) {
            return;
        }
        self.survey = Survey::new(graph, body, basis);
        let title = match &self.survey {
            Some(_) => format!("Places for \"{}\", from where it stands:", graph[body].name()),
            None => "Select a character that has ground under it.".to_owned(),
        };
        ui.send(self.title, TextMessage::Text(title));
        self.report(ui);
    }

    pub(crate) fn work(&mut self, ui: &UserInterface, graph: &Graph) {
        let Some(survey) = self.survey.as_mut().filter(|it| !it.reach.is_done()) else { return };
        let (deadline, mut world) =
            (Instant::now() + LedgeMap::SLICE, scenery_of(graph, survey.body));
        while !survey.reach.is_done() && Instant::now() < deadline {
            survey.reach.work(&mut world, BUDGET);
        }
        self.report(ui);
    }

    fn report(&self, ui: &UserInterface) {
        let mut counts = [0; CLASSES.len()];
        for place in self.survey.iter().flat_map(|it| it.reach.places()) {
            counts[usize::from(place.has_no_way_back)] += 1;
        }
        for ((text, (name, _)), count) in self.counts.into_iter().zip(CLASSES).zip(counts) {
            ui.send(text, TextMessage::Text(format!("{count} {name}")));
        }
        let mut link_kinds = Vec::from_iter(
            self.survey
                .iter()
                .flat_map(|it| it.route.iter().flat_map(|leg| leg.words(it.reach.agent()))),
        );
        link_kinds.dedup();
        let moves = match &self.survey {
            None => String::new(),
            Some(_) if !link_kinds.is_empty() => format!("The route: {}.", link_kinds.join(", ")),
            Some(_) if self.is_busy() => "Still looking...".to_owned(),
            Some(it) if it.reach.is_cut_short() => {
                "The map is full, so more may be reached. Click a place to see the route to it."
                    .to_owned()
            }
            Some(_) => "Click a place to see the route to it.".to_owned(),
        };
        ui.send(self.moves, TextMessage::Text(moves));
    }

    /// Picks the visible place nearest to a ray from the eye.
    pub(crate) fn pick(&mut self, ui: &UserInterface, graph: &Graph, eye: Vec3, direction: Vec3) {
        let Some(survey) = &mut self.survey else { return };
        let off_the_ray = |place: &Place| {
            (survey.shown_at(place) - eye).reject_from_normalized(direction).length()
        };
        let near = survey.reach.places().filter(|it| {
            off_the_ray(it) < 3.0 * survey.half_tile()
                && is_in_sight(graph, eye, survey.shown_at(it))
        });
        let picked = near.min_by(|a, b| off_the_ray(a).total_cmp(&off_the_ray(b)));
        survey.route = picked.map_or_else(Vec::new, |place| survey.reach.route_to(&place));
        self.report(ui);
    }

    pub(crate) fn draw(&self, sketch: &mut Sketch, eye: Vec3) {
        let Some(survey) = &self.survey else { return };
        let (up, half, mut drawn) =
            (survey.basis.1.climber.up, survey.half_tile(), Vec::from_iter(survey.reach.places()));
        if drawn.len() > MOST_DRAWN {
            drawn.select_nth_unstable_by_key(MOST_DRAWN, |place| {
                place.feet.distance_squared(eye).to_bits()
            });
            drawn.truncate(MOST_DRAWN);
        }
        let (a, b) = up.any_orthonormal_pair();
        for place in drawn {
            let (middle, color) =
                (survey.shown_at(&place), CLASSES[usize::from(place.has_no_way_back)].1);
            match place.is_hang {
                true => sketch.mark(middle, half / 2.0, color),
                false => sketch.path(
                    [a + b, a - b, -a - b, b - a, a + b].map(|corner| middle + corner * half),
                    color,
                ),
            }
        }
        let mut from = survey.start;
        for leg in &survey.route {
            let (start, color) = (
                std::mem::replace(&mut from, leg.end),
                if leg.link_kind == LinkKind::Walk { Color::WHITE } else { Color::YELLOW },
            );
            for lift in [0.9, 1.0, 1.1].map(|share| up * share * half) {
                sketch.line(start + lift, leg.end + lift, color);
            }
        }
    }
}

impl Survey {
    fn new(graph: &Graph, body: Handle<Node>, basis: (u64, Subject, Vec3)) -> Option<Self> {
        let (_, Subject { climber: Climber { tuning, up, .. }, .. }, place) = &basis;
        let (map, range) = (SceneMap::new(graph, body)?.map, RANGE * tuning.body().scale);
        // In the editor a character need not have landed yet.
        let (world, solids) = (scenery_of(graph, body), Filter::solids(tuning.body().layers.solid));
        let start =
            world.cast_ray(place + up * tuning.body().underside, -*up, range, &solids)?.point;
        Some(Self { basis, body, start, reach: Reach::new(map, start, range), route: Vec::new() })
    }

    fn half_tile(&self) -> f32 {
        HALF_TILE * self.basis.1.climber.tuning.body().scale
    }

    /// Just over the ground, or by the hands of a hang.
    fn shown_at(&self, place: &Place) -> Vec3 {
        let Climber { tuning, up, .. } = &self.basis.1.climber;
        place.feet + up * if place.is_hang { tuning.body().crown } else { self.half_tile() / 3.0 }
    }
}
