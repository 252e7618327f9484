//! Listening on loopback, with a thread for each client so that one that stalls holds up no other.

use super::http::{self, MOST_BODY, Rejection};
use crate::problem::Message;
use anyhow::{Context, Result, bail};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

/// The extension sends to all of these. The last two are CP Editor's and CPH's, so they are tried last.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];

const PATIENCE: Duration = Duration::from_secs(10);

pub type Arrival = Result<(Message, Client), Rejection>;

/// The browser, which waits to hear whether its problem was stored.
pub struct Client(TcpStream);

impl Client {
    pub fn answer(self, is_stored: bool) {
        let status = if is_stored {
            "200 OK"
        } else {
            "500 Internal Server Error"
        };
        respond(&self.0, status);
    }
}

pub struct Server {
    pub port: u16,
    pub arrivals: Receiver<Arrival>,
}

impl Server {
    pub fn start(port: Option<u16>) -> Result<Self> {
        Self::on_first_free(port.as_ref().map_or(&PORTS, std::slice::from_ref))
    }

    fn on_first_free(ports: &[u16]) -> Result<Self> {
        for &port in ports {
            match bind(port) {
                Ok(listeners) => return Self::serve(listeners).context("cannot listen"),
                // Windows says `PermissionDenied` of a port that is reserved.
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::AddrInUse | ErrorKind::PermissionDenied
                    ) => {}
                Err(error) => {
                    return Err(error).with_context(|| format!("cannot listen on port {port}"));
                }
            }
        }
        let ports = Vec::from_iter(ports.iter().map(u16::to_string)).join(", ");
        bail!("cannot listen on port {ports}: it is taken, or not ours to use")
    }

    fn serve(listeners: Vec<TcpListener>) -> io::Result<Self> {
        let port = listeners[0].local_addr()?.port();
        let (sender, arrivals) = mpsc::channel();
        for listener in listeners {
            let sender = sender.clone();
            thread::Builder::new().spawn(move || accept(&listener, &sender))?;
        }
        Ok(Self { port, arrivals })
    }
}

/// Listens on IPv4 and IPv6, since `localhost` may mean either. A machine may lack IPv6.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let old = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, old.local_addr()?.port())) {
        Ok(new) => Ok(vec![old, new]),
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        Err(_) => Ok(vec![old]),
    }
}

fn accept(listener: &TcpListener, sender: &Sender<Arrival>) {
    for stream in listener.incoming() {
        let sender = sender.clone();
        let started = stream
            .and_then(|stream| thread::Builder::new().spawn(move || receive(stream, &sender)));
        // The process is out of files or threads, until some client times out.
        if started.is_err() {
            thread::sleep(Duration::from_millis(50));
        }
    }
}

/// Passes a request on. A rejection is answered at once, and a problem only after it has been stored.
fn receive(mut stream: TcpStream, sender: &Sender<Arrival>) {
    let _ = stream.set_read_timeout(Some(PATIENCE));
    match http::receive(&mut stream) {
        Ok(message) => drop(sender.send(Ok((message, Client(stream))))),
        Err(rejection) => {
            respond(&stream, rejection.status());
            if rejection != Rejection::Unfinished {
                let _ = sender.send(Err(rejection));
                // Closing with a body unread would reset the connection, and lose the answer.
                let _ = io::copy(&mut stream.take(4 * MOST_BODY as u64), &mut io::sink());
            }
        }
    }
}

/// The extension waits only half a second, so it may have gone. That is no error.
fn respond(mut stream: &TcpStream, status: &str) {
    let response = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    let _ = stream
        .write_all(response.as_bytes())
        .and_then(|()| stream.shutdown(Shutdown::Write));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taken_port_is_passed_over() {
        let other = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let taken = other.local_addr().unwrap().port();
        assert_ne!(Server::on_first_free(&[taken, 0]).unwrap().port, taken);
        assert!(Server::start(Some(taken)).is_err());
    }
}
