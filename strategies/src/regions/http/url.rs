//! Where a server is.

use hyper::Uri;
use hyper::header::HeaderValue;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;
use std::{fmt, io};
use tokio::net::TcpStream;

/// The address of a region or a display, such as `http://127.0.0.1:7403`. Routes are added to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Url {
    /// Host and port.
    authority: String,
    /// What comes before each route; no slash at its end.
    prefix: String,
}

impl Url {
    /// How to reach, from this machine, a server that listens on `address`.
    pub(crate) fn of(mut address: SocketAddr) -> Url {
        match address {
            _ if !address.ip().is_unspecified() => {}
            SocketAddr::V4(_) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
            SocketAddr::V6(_) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        }
        Url { authority: address.to_string(), prefix: String::new() }
    }

    /// The same server, if the URL was given with `route` already on it.
    pub(crate) fn without(&self, route: &str) -> Url {
        let prefix = self.prefix.strip_suffix(route).unwrap_or(&self.prefix).to_owned();
        Url { authority: self.authority.clone(), prefix }
    }

    pub(super) async fn connect(&self) -> io::Result<TcpStream> {
        let stream = TcpStream::connect(&self.authority).await?;
        stream.set_nodelay(true)?;
        Ok(stream)
    }

    pub(super) fn host_header(&self) -> HeaderValue {
        HeaderValue::from_str(&self.authority).expect("an authority is printable ASCII")
    }

    pub(super) fn target(&self, route: &'static str) -> Uri {
        match self.prefix.as_str() {
            "" => Uri::from_static(route),
            prefix => format!("{prefix}{route}").parse().expect("two paths make a path"),
        }
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "http://{}{}", self.authority, self.prefix)
    }
}

impl FromStr for Url {
    type Err = String;

    fn from_str(text: &str) -> Result<Url, String> {
        let refusal = |cause: &str| format!("{cause}; give a URL such as http://127.0.0.1:7403");
        let full = if text.contains("://") { text.to_owned() } else { format!("http://{text}") };
        let uri: Uri = full.parse().map_err(|_| refusal("this is no URL"))?;
        let (Some("http"), Some(host), None) = (uri.scheme_str(), uri.host(), uri.query()) else {
            return Err(refusal("only plain http without a query is spoken"));
        };
        let port = match uri.authority().and_then(|all| all.as_str().strip_prefix(host)) {
            Some("") => Some(80),
            Some(_) => uri.port_u16(),
            None => None,
        };
        let (Some(port), false, ..1024) = (port, host.is_empty(), full.len()) else {
            return Err(refusal("the host or the port is not valid"));
        };
        let prefix = uri.path().trim_end_matches('/').to_owned();
        Ok(Url { authority: format!("{host}:{port}"), prefix })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_spellings_are_read() {
        for (text, target) in [
            ("http://localhost:81", "/show"),
            ("localhost:81/", "/show"),
            ("http://localhost:81/show", "/show"),
            ("http://localhost:81/team/", "/team/show"),
        ] {
            let url = text.parse::<Url>().unwrap().without("/show");
            assert_eq!(
                (url.authority.as_str(), url.target("/show").path()),
                ("localhost:81", target)
            );
        }
        assert_eq!("http://[::1]".parse::<Url>().unwrap().authority.as_str(), "[::1]:80");
        for text in ["", "https://a", "http://a:99999", "http://a/?b", "a b", "http://u@a:1", ":1"]
        {
            assert!(text.parse::<Url>().is_err(), "{text}");
        }
    }
}
