//! Real sockets on loopback. A packet is there as soon as it is sent, so no test waits.

use net_core::udp::{GuestLink, HostLink, Invitation, InvitationError};

use crate::stage::*;

fn host() -> (Server, Invitation) {
    let (link, invitation) = HostLink::listen(HostLink::LOOPBACK, None, &terms()).unwrap();
    (Server::new(link, terms()), invitation)
}

fn guest(invitation: &str) -> Guest {
    let invitation: Invitation = invitation.parse().unwrap();
    Guest::new(
        GuestLink::join(&invitation).unwrap(),
        invitation.terms().clone(),
        Machine::new(1, false),
    )
}

#[test]
fn only_the_invited_get_in_and_each_end_tells_the_other_when_it_goes() {
    let ((mut server, invitation), mut machine) = (host(), Machine::new(0, false));
    // This one has the right address, and another host's key.
    let (_other, uninvited) =
        HostLink::listen(HostLink::LOOPBACK, Some(invitation.address()), &terms()).unwrap();
    let mut guests =
        Vec::from_iter([&uninvited, &invitation, &invitation].map(|it| guest(&it.to_string())));
    let mut run = |guests: &mut [Guest], ticks| {
        Vec::from_iter((0..ticks).flat_map(|_| {
            for it in guests.iter_mut() {
                it.pass(|_| {});
            }
            machine.serve(&mut server)
        }))
    };
    guests[1].input.movement = Vec3::Z;
    run(&mut guests, 540);
    assert_eq!(guests[0].client.failure(), Some(&Failure::NoAnswer));
    near_point(guests[2].machine.heroes[&guests[1].id()].drawn(), Vec3::Z * 4.7, 0.03);

    let player = guests.pop().unwrap().id();
    assert_eq!(
        run(&mut guests, 9),
        [Departure { player, reason: "it has closed its connection".to_owned() }]
    );
    drop(server);
    (0..9).for_each(|_| guests[1].pass(|_| {}));
    assert_eq!(
        guests[1].client.failure().unwrap().to_string(),
        "the connection has ended: the host has closed it"
    );
}

#[test]
fn an_invitation_survives_a_chat_and_a_damaged_one_is_told_of() {
    let (_, invitation) = host();
    let text = invitation.to_string();
    assert!(invitation.address().ip().is_loopback() && !format!("{invitation:?}").contains("key"));
    assert_eq!(
        format!("\u{feff} \u{201c}{}\r\n{}\u{201d}.\n", &text[..30], &text[30..]).parse(),
        Ok(invitation)
    );
    assert_eq!(text[..text.len() - 3].parse::<Invitation>(), Err(InvitationError::Damaged));
    assert_eq!("127.0.0.1:5000".parse::<Invitation>(), Err(InvitationError::NotOne));
}

#[test]
fn an_invitation_must_lead_somewhere() {
    let error =
        HostLink::listen(HostLink::LOOPBACK, "0.0.0.0:5000".parse().ok(), &terms()).unwrap_err();
    assert!(error.to_string().starts_with("an invitation needs the address"));
}
