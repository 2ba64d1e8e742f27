//! The clock, the gems, hints, and the playground's list of controls.

use fyrox::gui::formatted_text::WrapMode;
use fyrox::gui::screen::ScreenBuilder;
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{
    BuildContext, HorizontalAlignment as Across, UiNode, UserInterface, VerticalAlignment as Down,
};
use fyrox_adapter::input::Action;
use fyrox_adapter::{GameButton, PlayerInput};
use glam::Vec2;

use super::{ACCENT, INK, SHADE, Screen, clock, padded, plate, snug, text};
use crate::prelude::*;
use crate::scripts::{News, Referee, Sparring};

/// In a smaller window it all shrinks.
const ROOM: Vec2 = Vec2::new(720.0, 420.0);
/// No line of text has letters wider than this share of their size, on average.
const LETTER_WIDTH: f32 = 0.48;
const BANNER_SECONDS: f32 = 2.5;
const LETTERS_A_SECOND: f32 = 15.0;
const CONTROLS: &str = "{move}  move\n{jump}  jump, hop\n{run}  run\n{crouch}  crouch\n{release}  let go, lower\n{dash}  dash\n{spin}  spin\n{glide}  glide\n{stomp}  stomp\n{carry}  pick up, put down\n{throw}  throw\n{menu}  menu\n[F3]  debug overlay";
const ACTIONS: [(&str, Action); 14] = [
    ("{forward}", Action::Forward),
    ("{back}", Action::Back),
    ("{left}", Action::Left),
    ("{right}", Action::Right),
    ("{jump}", Action::Jump),
    ("{release}", Action::Release),
    ("{run}", Action::Run),
    ("{crouch}", Action::Crouch),
    ("{spin}", Action::Spin),
    ("{dash}", Action::Dash),
    ("{glide}", Action::Glide),
    ("{stomp}", Action::Stomp),
    ("{carry}", Action::Carry),
    ("{throw}", Action::Throw),
];

const GAME_BUTTONS: [(&str, GameButton); 3] = [
    ("{attack}", Sparring::ATTACK),
    ("{lock on}", Sparring::LOCK_ON),
    ("{limp}", Sparring::GO_LIMP),
];

/// `template` with each action in braces replaced by its key or button on the device in use.
fn spelled_out(template: &str, input: &PlayerInput) -> String {
    let (moving, menu) = if input.uses_touch() {
        ("[Stick]", "[Menu]")
    } else if input.uses_gamepad() {
        ("[Left stick]", "[Start]")
    } else {
        ("{forward}{left}{back}{right}", "[Esc]")
    };
    let template = template.replace("{move}", moving).replace("{menu}", menu);
    let spelled = ACTIONS.iter().fold(template, |text, &(name, action)| {
        text.replace(name, &format!("[{}]", input.label(action)))
    });
    let spelled = GAME_BUTTONS.iter().fold(spelled, |text, &(name, button)| {
        text.replace(name, &format!("[{}]", input.game_button_label(button)))
    });
    spelled.replace("][", " ")
}

/// Each control and what it does, a line for each.
pub fn controls_of(input: &PlayerInput) -> String {
    spelled_out(CONTROLS, input)
}

/// A line of text on a plate, which hides while it is empty.
#[derive(Debug)]
struct Label {
    plate: Handle<UiNode>,
    text: Handle<Text>,
    shown: String,
    size: f32,
    /// The most that it may take, on the plate.
    width: f32,
}

impl Label {
    fn new(
        across: Across,
        down: Down,
        size: f32,
        color: Color,
        screen: Screen,
        context: &mut BuildContext,
    ) -> Self {
        let (scale, width) = (screen.scale(ROOM), screen.width(ROOM) - 56.0);
        let text = text(padded(14.0 * scale, 8.0 * scale), size * scale, color)
            .with_wrap(WrapMode::Word)
            .build(context);
        let margin = if across == Across::Center && down == Down::Top { 70.0 } else { 14.0 };
        let widget = padded(14.0 * scale, margin * scale)
            .with_horizontal_alignment(across)
            .with_vertical_alignment(down)
            .with_visibility(false);
        Self {
            plate: plate(widget.with_child(snug(text.to_base(), context)), SHADE, context),
            text,
            shown: String::new(),
            size: size * scale,
            width: width * scale,
        }
    }

    fn show(&mut self, ui: &UserInterface, text: String) {
        if text != self.shown {
            let letters = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
            let must_wrap = letters as f32 * LETTER_WIDTH * self.size > self.width;
            ui.send(self.text, WidgetMessage::Width(if must_wrap { self.width } else { f32::NAN }));
            ui.send(self.plate, WidgetMessage::Visibility(!text.is_empty()));
            ui.send(self.text, TextMessage::Text(text.clone()));
            self.shown = text;
        }
    }
}

/// Everything on screen during play.
#[derive(Debug)]
pub struct Hud {
    root: Handle<UiNode>,
    screen: Screen,
    score: Label,
    controls: Label,
    banner: Label,
    hint: Label,
    /// It takes the place of that while thumbs are on the lower corners.
    high_hint: Label,
    banner_seconds: f32,
    notice: Option<(String, f32)>,
}

impl Hud {
    /// Adds it to `ui`.
    pub fn new(ui: &mut UserInterface) -> Self {
        Self::build(ui, Screen::default())
    }

    /// Shows a `notice` in the place of hints, for as long as it takes to read.
    pub fn notify(&mut self, notice: &str) {
        let seconds = BANNER_SECONDS + notice.len() as f32 / LETTERS_A_SECOND;
        self.notice = Some((notice.replace(". ", ".\n").replace(".toml: ", ".toml\n"), seconds));
    }

    fn build(ui: &mut UserInterface, screen: Screen) -> Self {
        let context = &mut ui.build_ctx();
        let score = Label::new(Across::Left, Down::Top, 19.0, INK, screen, context);
        let controls = Label::new(Across::Right, Down::Top, 15.0, INK, screen, context);
        let banner = Label::new(Across::Center, Down::Top, 28.0, ACCENT, screen, context);
        let hint = Label::new(Across::Center, Down::Bottom, 19.0, INK, screen, context);
        let high_hint = Label::new(Across::Center, Down::Top, 17.0, INK, screen, context);
        let plates = [&score, &controls, &banner, &hint, &high_hint].map(|label| label.plate);
        let cover = plate(screen.cover().with_children(plates), Color::TRANSPARENT, context);
        let root = WidgetBuilder::new().with_hit_test_visibility(false).with_child(cover);
        let root = ScreenBuilder::new(root).build(context).to_base();
        Self {
            root,
            screen,
            score,
            controls,
            banner,
            hint,
            high_hint,
            banner_seconds: 0.0,
            notice: None,
        }
    }

    /// Sizes it for `screen`.
    pub fn fit(&mut self, ui: &mut UserInterface, screen: Screen) {
        if self.screen != screen {
            let old = std::mem::replace(self, Self::build(ui, screen));
            self.set_visible(ui, ui[old.root].visibility());
            self.banner.show(ui, old.banner.shown);
            (self.banner_seconds, self.notice) = (old.banner_seconds, old.notice);
            ui.send(old.root, WidgetMessage::Remove);
        }
    }

    /// Shows or hides all of it.
    pub fn set_visible(&self, ui: &UserInterface, visible: bool) {
        ui.send(self.root, WidgetMessage::Visibility(visible));
    }

    /// Whether a finger at this pixel is on the plate that names the menu.
    pub fn offers_menu_at(&self, ui: &UserInterface, place: Vec2) -> bool {
        ui[self.controls.plate].screen_bounds().contains(place.into())
    }

    /// Brings it up to date with the player on `body`. A playground shows the state and the controls
    /// in place of the score.
    pub fn update(&mut self, ui: &UserInterface, body: &Node, is_playground: bool, dt: f32) {
        let scripts = (
            body.try_get_script::<Character>(),
            body.try_get_script::<Referee>(),
            body.try_get_script::<PlayerInput>(),
        );
        let (Some(character), Some(referee), Some(input)) = scripts else { return };
        let run = referee.run();
        let score = format!("{}     Gems {} / {}", clock(run.seconds), run.gems, run.all_gems);
        self.score.show(
            ui,
            if is_playground { format!("Move: {}", character.move_name()) } else { score },
        );
        self.controls.show(
            ui,
            match is_playground {
                _ if input.uses_touch() => "Menu".to_owned(),
                true => spelled_out(CONTROLS, input),
                false => spelled_out("{menu}  menu and controls", input),
            },
        );

        self.notice = self
            .notice
            .take()
            .map(|(text, left)| (text, left - dt))
            .filter(|(_, left)| *left > 0.0);
        let has_device = *input.uses_keys || input.gamepad.is_connected();
        let hint =
            if has_device { run.hint.as_deref() } else { Some("Connect a gamepad to play.") };
        let hint = hint.map(|hint| spelled_out(hint, input));
        let hint = self.notice.as_ref().map(|(text, _)| text.clone()).or(hint).unwrap_or_default();
        let [low, high] =
            if input.uses_touch() { [String::new(), hint] } else { [hint, String::new()] };
        self.hint.show(ui, low);
        self.high_hint.show(ui, if self.banner.shown.is_empty() { high } else { String::new() });

        self.banner_seconds -= dt;
        if let Some(News::Reached(title)) =
            run.news.iter().find(|news| matches!(news, News::Reached(_)))
        {
            self.banner.show(ui, title.clone());
            self.banner_seconds = BANNER_SECONDS;
        } else if self.banner_seconds < 0.0 {
            self.banner.show(ui, String::new());
        }
    }
}

#[cfg(test)]
mod tests {
    use fyrox::gui::message::KeyCode;
    use fyrox_adapter::input::{Binding, Gamepad, PadButton};

    use super::*;

    #[test]
    fn hints_name_the_keys_or_buttons_in_use() {
        let mut input = PlayerInput::default();
        input.bindings.jump = Binding::new(&[KeyCode::KeyJ], PadButton::North);
        assert_eq!(spelled_out("{move} then {jump}", &input), "[W A S D] then [J]");

        let mut pad = Gamepad::default();
        input.feed_gamepad(pad);
        pad.set_button(PadButton::South, true);
        input.feed_gamepad(pad);
        assert_eq!(spelled_out("{move} then {jump}", &input), "[Left stick] then [Y]");
    }
}
