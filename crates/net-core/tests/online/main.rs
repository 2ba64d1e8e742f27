//! Servers and clients on rapier, over a simulated network and over loopback.

mod guards;
mod level;
mod others;
mod own;
mod rollback;
mod stage;
mod things;
mod udp;
