//! Saved games aboard decks that are moved by their transforms.

use super::*;

/// A deck that is put in its next place on every tick, so that physics knows nothing of its motion.
struct Trolley {
    game: Game,
    deck: RigidBodyHandle,
    velocity: Vec3,
    spin: f32,
}

impl Trolley {
    /// The character stands 3 m from its middle.
    fn new(velocity: Vec3, spin: f32) -> Self {
        let mut game = Game::new(ProxyKind::Kinematic, vec3(3.0, 1.0, -20.0));
        let deck = RigidBodyBuilder::kinematic_position_based().translation(vec3(0.0, 0.8, -20.0));
        let (deck, _) = game.scene.add_body(deck, ColliderBuilder::cuboid(9.0, 0.2, 9.0));
        game.scene.step(DT);
        let mut trolley = Self { game, deck, velocity, spin };
        trolley.run(0.5);
        trolley
    }

    fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds / DT).round() as u32 {
            let Game { scene, hero, input, .. } = &mut self.game;
            hero.step(input, &scene.queries(), &(), DT);
            hero.apply(&mut scene.bodies, &mut scene.colliders);
            let deck = &mut scene.bodies[self.deck];
            deck.set_translation(deck.translation() + self.velocity * DT, true);
            deck.set_rotation(Quat::from_rotation_y(self.spin * DT) * *deck.rotation(), true);
            scene.step(DT);
        }
    }

    fn feet_aboard(&self) -> Vec3 {
        self.game.scene.bodies[self.deck].position().inverse_transform_point(self.game.feet())
    }
}

#[rstest]
fn a_saved_game_takes_up_a_deck_whose_motion_physics_does_not_know(
    #[values(Vec3::ZERO, Vec3::X * 5.0, vec3(-3.0, 2.0, 12.0))] velocity: Vec3,
    #[values(0.0, 0.1)] seconds_aloft: f32,
) {
    let (mut old, mut new) = (Trolley::new(Vec3::X * 5.0, 0.0), Trolley::new(velocity, 0.0));
    let place = old.feet_aboard();
    (old.game.input.jump, new.game.input.jump) = (true, true);
    old.run(seconds_aloft);
    new.game.hero.controller.restore_in_play(&old.game.hero.controller.snapshot()).unwrap();
    new.run(1.0);
    near_point(new.feet_aboard(), place, 0.01);
}

#[test]
fn a_jump_that_is_loaded_over_a_turntable_ends_where_it_would_have() {
    let [mut played, mut loaded] = [(); 2].map(|()| Trolley::new(Vec3::ZERO, 1.5));
    (played.game.input.jump, loaded.game.input.jump) = (true, true);
    played.run(0.1);
    loaded.game.hero.controller.restore_in_play(&played.game.hero.controller.snapshot()).unwrap();
    [&mut played, &mut loaded].into_iter().for_each(|it| it.run(1.0));
    // It goes round with the deck, which passes at 4.5 m/s, for the one tick that measuring takes.
    near_point(loaded.feet_aboard(), played.feet_aboard(), 4.5 * DT);
}

/// It was taken one tick after a jump was loaded, before the deck had been seen to move.
#[test]
fn a_stored_jump_still_measures_its_deck() {
    let mut trolley = Trolley::new(Vec3::X * 5.0, 0.0);
    let place = trolley.feet_aboard();
    trolley.run(DT);
    let stored = serde_json::from_str(include_str!("../../fixtures/just-loaded.0.3.json")).unwrap();
    trolley.game.hero.controller.restore(&stored).unwrap();
    trolley.game.input.jump = true;
    trolley.run(1.0);
    near_point(trolley.feet_aboard(), place, 0.01);
}
