//! Feeding Fyrox's animation state machine.

use std::collections::BTreeMap;

use fyrox::core::algebra::Vector2;
use fyrox::scene::animation::absm::prelude::{AnimationBlendingStateMachine, Machine, Parameter};
use player_fsm::{Event, State};

use super::parameters;
use crate::prelude::*;
use crate::report::{self, Once};
use crate::saved::Saved;
use crate::{Character, Missing, SetupError, engine};

/// Sets an animation state machine's parameters from a character.
///
/// Besides the named ones below, it sets every rule that the machine reads whose name is `is_`
/// and a state or a move of the game's own, such as `is_hang`,
/// or `on_` and an event, such as `on_landed`. An empty name sets
/// nothing, and a name that the machine does not read is warned of.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7d30f6a8-5b19-4e72-a4c6-92e8b1f05d07")]
#[visit(optional)]
pub struct Animator {
    /// The character. If unset, it is the one on or above this node.
    pub character: InheritableVariable<Handle<Node>>,
    /// The state machine. If unset, it is the first one on or under this node.
    pub machine: InheritableVariable<Handle<Node>>,
    /// An Index parameter for the state's number, to blend by index.
    pub state: InheritableVariable<String>,
    /// A Weight parameter for the level speed, as a share of the walking speed.
    pub speed: InheritableVariable<String>,
    /// A Sampling Point parameter for the level and the upward speed (m/s), for a blend space.
    pub motion: InheritableVariable<String>,
    /// A Weight parameter for how far a climb, a hop or a vault has got, from 0 to 1.
    pub progress: InheritableVariable<String>,
    /// A Rule parameter that holds while it stands on the ground.
    pub grounded: InheritableVariable<String>,
    /// A Rule parameter that holds while it hangs with its feet against the wall.
    pub braced: InheritableVariable<String>,
    /// How long an event's rule holds (s). A transition under way would miss a shorter one.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub event_seconds: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Live,
    /// How much longer each rule holds, by the name of its parameter.
    #[reflect(hidden)]
    seconds_left: Saved<BTreeMap<String, f32>>,
}

#[derive(Clone, Debug, Default)]
struct Live {
    /// The machine that `rules` were collected from.
    studied: Handle<Node>,
    /// The parameters that are named after a state, an event or a move.
    rules: Vec<String>,
    fault: Once,
}

impl Default for Animator {
    fn default() -> Self {
        Self {
            character: Handle::NONE.into(),
            machine: Handle::NONE.into(),
            state: "state".to_owned().into(),
            speed: String::new().into(),
            motion: String::new().into(),
            progress: String::new().into(),
            grounded: String::new().into(),
            braced: String::new().into(),
            event_seconds: 0.2.into(),
            live: Live::default(),
            seconds_left: Saved::default(),
        }
    }
}

impl Animator {
    /// The state machine that the animator on `own` feeds.
    ///
    /// # Errors
    /// If there is none.
    pub fn find_machine(
        &self,
        graph: &Graph,
        own: Handle<Node>,
    ) -> Result<Handle<Node>, SetupError> {
        let from = if self.machine.is_some() { *self.machine } else { own };
        let found = graph
            .is_valid_handle(from)
            .then(|| graph.find_component::<AnimationBlendingStateMachine>(from));
        found
            .flatten()
            .map(|(handle, _)| handle)
            .ok_or_else(|| SetupError::new(graph, own, Missing::Machine))
    }

    /// The names of its parameters, in the order of their values.
    fn names(&self) -> [&InheritableVariable<String>; 6] {
        [&self.state, &self.speed, &self.motion, &self.progress, &self.grounded, &self.braced]
    }

    /// The names given here that nothing in `machine` reads.
    pub fn unread_names(&self, machine: &Machine) -> Vec<String> {
        let read = parameters::read_by(machine);

        self.names()
            .into_iter()
            .map(|name| (**name).clone())
            .filter(|name| !name.is_empty() && !read.contains(name))
            .collect()
    }

    fn study(&mut self, machine: &AnimationBlendingStateMachine) {
        for name in self.unread_names(machine.machine()) {
            let machine = machine.name();
            report::warning(format_args!(
                "Nothing in \"{machine}\" reads the parameter \"{name}\". Mend the name in the Animator, or clear it."
            ));
        }
        let is_a_rule = |name: &String| name.starts_with("is_") || name.starts_with("on_");
        self.live.rules =
            parameters::read_by(machine.machine()).into_iter().filter(is_a_rule).collect();
        self.live.studied = machine.handle();
    }

    /// The value of the rule called `parameter`. One that names nothing of Clamber's is the game's to set, until a move
    /// or an event of that name has been seen.
    fn rule(
        seconds_left: &mut BTreeMap<String, f32>,
        parameter: &str,
        character: &Character,
        [hold, dt]: [f32; 2],
    ) -> Option<bool> {
        let (prefix, name) = parameter.split_at("is_".len());
        let (is_true, is_built_in, hold) = match prefix {
            "is_" => (
                [character.state().name(), character.move_name()].contains(&name),
                State::NAMES.contains(&name),
                0.0,
            ),
            _ => (
                character.latest_events().iter().any(|it| it.name() == name),
                Event::NAMES.contains(&name),
                hold,
            ),
        };
        if (is_true || is_built_in) && !seconds_left.contains_key(parameter) {
            seconds_left.insert(parameter.into(), 0.0);
        }
        let left = seconds_left.get_mut(parameter)?;
        *left = if is_true { hold } else { (*left - dt).max(0.0) };
        Some(is_true || *left > 0.0)
    }

    fn named_values(character: &Character) -> [Parameter; 6] {
        let (command, velocity) = (character.command(), character.own_velocity());
        let up = character.present_up();
        let level = velocity.reject_from_normalized(up).length();
        [
            Parameter::Index(character.state().index() as u32),
            Parameter::Weight(level / character.live_tuning().walk_speed().max(0.01)),
            Parameter::SamplingPoint(Vector2::new(level, velocity.dot(up))),
            Parameter::Weight(command.map_or(0.0, |command| command.progress)),
            Parameter::Rule(character.is_grounded()),
            Parameter::Rule(command.is_some_and(|command| command.braced_feet.is_some())),
        ]
    }
}

impl ScriptTrait for Animator {
    /// A copy must not feed the original's machine.
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        self.live = Live::default();
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, own) = (&mut context.scene.graph, context.handle);
        let is_known = graph.is_valid_handle(self.live.studied)
            && [Handle::NONE, self.live.studied].contains(&*self.machine);
        let machine = if is_known { Ok(self.live.studied) } else { self.find_machine(graph, own) };
        let found = Character::served(graph, *self.character, own)
            .and_then(|(_, character)| Ok((character, machine?)));
        let Some((character, machine)) =
            self.live.fault.check(found).filter(|it| !it.0.is_resuming(context.elapsed_time))
        else {
            return Ok(());
        };
        if machine != self.live.studied {
            self.study(graph.try_get_of_type(machine)?);
        }

        let (values, times) = (
            Self::named_values(character),
            [*self.event_seconds, engine::step_seconds(graph, context.dt)],
        );
        let rules = self
            .live
            .rules
            .iter()
            .map(|name| (name, Self::rule(&mut self.seconds_left, name, character, times)));
        let rules = Vec::from_iter(rules);
        // A plain write would mark the machine as changed, and cut it off from its prefab.
        let machine = graph
            .try_get_mut_of_type::<AnimationBlendingStateMachine>(machine)?
            .machine_mut()
            .get_value_mut_silent();

        for (name, value) in
            self.names().into_iter().zip(values).filter(|(name, _)| !name.is_empty())
        {
            machine.set_parameter(name, value);
        }
        for (parameter, holds) in rules.into_iter().filter_map(|(name, holds)| Some((name, holds?)))
        {
            machine.set_parameter(parameter, Parameter::Rule(holds));
        }
        Ok(())
    }
}
