//! A path that is ridden.

use fyrox::core::color::Color;
use ledge_core::Polyline;

use crate::line;
use crate::prelude::*;
use crate::report::Once;

const STEEL: Color = Color::opaque(70, 74, 86);

/// A rail that is ridden on the feet, or a zip line that is hung from.
///
/// Put it on a collider of its own, under any rigid body, which may move. The script makes that
/// collider a sensor and sizes it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5610c0c5-41e8-4418-98a7-def481e38289")]
#[visit(optional)]
#[non_exhaustive]
pub struct Rail {
    /// The path, from this node and along its axes (m). Scale does not stretch it. At most 4096 count.
    pub points: InheritableVariable<Vec<Vector3<f32>>>,
    /// It goes on from the last point to the first.
    pub is_loop: InheritableVariable<bool>,
    /// It is a zip line.
    pub by_hands: InheritableVariable<bool>,
    /// How thick it is drawn in the game (m). At 0 it is left to a model of your own.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub thickness: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Live,
}

#[derive(Clone, Debug, Default)]
struct Live {
    points: Vec<Vec3>,
    /// Whether it was a loop when it was drawn, and how thick.
    drawn: Option<(bool, f32)>,
    fault: Once,
}

impl Default for Rail {
    fn default() -> Self {
        Self {
            points: Vec::new().into(),
            is_loop: false.into(),
            by_hands: false.into(),
            thickness: 0.06.into(),
            live: Live::default(),
        }
    }
}

impl Rail {
    /// A rail through `points`.
    pub fn through(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self {
            points: points.into_iter().map(Vector3::from).collect::<Vec<_>>().into(),
            ..Self::default()
        }
    }

    /// A zip line through `points`.
    pub fn zip_line(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self { by_hands: true.into(), thickness: 0.03.into(), ..Self::through(points) }
    }

    /// The points that count.
    pub fn usable_points(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.points
            .iter()
            .map(|&point| Vec3::from(point))
            .filter(|point| point.is_finite())
            .take(Polyline::MOST_POINTS)
    }

    pub(crate) fn path(&self) -> ledge_core::Rail<'_> {
        ledge_core::Rail::new(Polyline::new(&self.live.points, *self.is_loop), *self.by_hands)
    }

    /// Makes `sensor` a weightless box that holds the path.
    pub fn fit(&self, sensor: &mut Collider) {
        line::fit(sensor, self.usable_points());
    }

    fn draw(&self, graph: &mut Graph, own: Handle<Node>) {
        // The soles are on top of a rail, and the hands are round a line.
        let radius = *self.thickness / 2.0;
        let sink = Vec3::Y * if *self.by_hands { 0.0 } else { radius };
        line::draw(
            graph,
            own,
            self.path().line.pieces().map(|it| it.map(|end| end - sink)),
            radius,
            STEEL,
        );
    }
}

impl ScriptTrait for Rail {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, own) = (&mut context.scene.graph, context.handle);
        let look = self
            .live
            .fault
            .check(line::check_place(graph, own))
            .map(|()| (*self.is_loop, *self.thickness));
        if look.is_some()
            && (self.live.drawn != look
                || !self.usable_points().eq(self.live.points.iter().copied()))
        {
            (self.live.points, self.live.drawn) = (self.usable_points().collect(), look);
            self.fit(graph.try_get_mut_of_type(own)?);
            self.draw(graph, own);
        }
        Ok(())
    }
}
