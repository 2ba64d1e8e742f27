//! Which site a rehearsed character has got to, and whether it can stay there.

use glam::Vec3;
use ledge_core::{BodyId, BodyKind, Capsule, ColliderId, Filter, Footing, Hit, Surface, World};
use player_fsm::Character;

use crate::forecast::moved;
use crate::mark::Mark;
use crate::rehearsal::{Actor, Stage};
use crate::site::{Base, Site};

/// For the default body: how far under the soles' own height a platform may pass, and how deep a graze is.
const FLUSH: f32 = 0.1;
const GRAZE: f32 = 0.02;

impl Stage<'_> {
    /// The site of one that stands or swims at `feet` in the present view, or is `hanging` there.
    pub(crate) fn site(&self, feet: Vec3, hanging: Option<&Character>) -> Site {
        let (base, grip) = match hanging {
            Some(character) => (character.parent().map_or(Base::Firm, |it| self.base_of(it)), 1.0),
            None => match self.probes().ground(feet, self.agent.tuning.body().step_height) {
                Footing::Walkable(ground) => {
                    (self.base_on(&ground.surface), self.grip(ground.surface.collider))
                }
                _ => (Base::Firm, 1.0),
            },
        };
        Site {
            slip: (1.0 - grip).max(0.0),
            ..self.site_on(base, feet, hanging.map(Character::heading))
        }
    }

    pub(crate) fn site_of(&self, actor: &Actor) -> Site {
        self.site(actor.feet, actor.hanging())
    }

    /// The site of a point that may be up to a body's height above its floor.
    pub(crate) fn site_under(&self, point: Vec3) -> Site {
        self.site_on(
            self.floor_under(point).map_or(Base::Firm, |it| self.base_on(&it.surface)),
            point,
            None,
        )
    }

    /// The floor of such a point.
    pub(crate) fn floor_under(&self, point: Vec3) -> Option<Hit> {
        let (agent, lift) = (self.agent, self.agent.cell() / 2.0);
        self.probes().solid_ray(
            point + agent.up * lift,
            -agent.up,
            agent.tuning.body().crown + lift,
        )
    }

    /// Where the soles would float in water that is up to `depth` under `point`, as if that were a floor.
    pub(crate) fn water_under(&self, point: Vec3, depth: f32) -> Option<Hit> {
        let (agent, mut surface) = (self.agent, None);
        if agent.settings.swim.enabled {
            self.world.volumes(point, -agent.up, depth, &mut |volume, [entry, _]| {
                surface = surface.or(volume.is_water.then_some(entry));
            });
        }
        let distance = surface? + agent.tuning.floating_depth();
        Some(Hit::new(
            distance,
            point - agent.up * distance,
            agent.up,
            Surface::new(ColliderId(u64::MAX), BodyId(u64::MAX)),
        ))
    }

    fn site_on(&self, base: Base, feet: Vec3, facing: Option<Vec3>) -> Site {
        let back = self.world.motion(Site { base, ..Site::firm(feet) }.deck()).shift.inverse();
        Site {
            feet: back.to_world(feet),
            facing: facing.map(|it| back.rotation * it),
            base,
            slip: 0.0,
        }
    }

    fn base_on(&self, surface: &Surface) -> Base {
        match self.base_of(surface.collider) {
            Base::Firm if surface.body_kind != BodyKind::Fixed => Base::Movable,
            base => base,
        }
    }

    fn base_of(&self, collider: ColliderId) -> Base {
        match (self.world.holder_of(collider), self.mark(collider)) {
            (Some(near), _) => Base::Platform(near.id),
            (_, Some(Mark::Frail(seconds))) => Base::Frail(collider, seconds),
            _ => Base::Firm,
        }
    }

    /// Whether a platform ever hits one that stays at `feet`, among the scenery.
    pub(crate) fn is_in_a_path(&self, feet: Vec3) -> bool {
        let body = self.whole_body(feet);
        self.world.near().iter().filter(|near| near.platform.swept.meets(&body.bounds())).any(
            |near| {
                let mut stations =
                    near.platform.stations.iter().filter(|it| it.bounds.meets(&body.bounds()));
                stations.any(|it| {
                    self.is_hit(moved(body, &near.back_from(&it.shift)), |by| {
                        by.body == near.platform.body
                    })
                })
            },
        )
    }

    /// Whether one can wait at `site` for a whole round.
    pub(crate) fn can_wait_at(&mut self, site: &Site) -> bool {
        let Some(platform) = self.world.fleet.get(site.deck()) else {
            return !site.is_frail() && !self.is_in_a_path(site.feet);
        };
        self.ticks += platform.stations.len() as u32;
        let (up, body) = (self.agent.up, self.probes().capsule(site.feet));
        platform.stations.iter().all(|it| {
            (it.shift.rotation * up).dot(up) >= self.agent.tuning.body().slope_cosine
                && !self.is_hit(moved(body, &it.shift), |by| self.world.deck_of(by).is_none())
        })
    }

    /// The capsule, with the legs that it floats on.
    fn whole_body(&self, feet: Vec3) -> Capsule {
        let mut capsule = self.probes().capsule(feet);
        capsule.spine[0] = feet + self.agent.up * (capsule.radius + self.agent.sized(FLUSH));
        capsule
    }

    /// Whether `capsule` is in a solid or a hazard that `counts`, in the world as it is now.
    fn is_hit(&self, capsule: Capsule, counts: impl Fn(&Surface) -> bool) -> bool {
        let (world, mut is_hit) = (self.world.actual(), false);
        let solids = Filter::solids(self.agent.tuning.body().layers.solid);
        world.contacts(capsule, 0.0, &solids, &mut |hit: Hit| {
            is_hit |= hit.distance < -self.agent.sized(GRAZE) && counts(&hit.surface)
        });
        if !is_hit && !self.marks.is_empty() {
            world.sensors(capsule, self.agent.cell() / 2.0, &mut |hit| {
                is_hit |=
                    self.mark(hit.surface.collider) == Some(Mark::Hazard) && counts(&hit.surface)
            });
        }
        is_hit
    }
}
