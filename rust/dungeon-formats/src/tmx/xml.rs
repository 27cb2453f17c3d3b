//! Nested elements with attributes. Whatever users named stays text.

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesStart, BytesText, Event};
use std::fmt::Display;
use std::io::{self, Write};

pub(super) type Attributes<'a> = &'a [(&'a str, &'a dyn Display)];

pub(super) enum Property<'a> {
    Text(&'a str),
    Integer(i64),
    Flag(bool),
}

pub(super) struct Xml<'a>(Writer<&'a mut dyn Write>);

impl<'a> Xml<'a> {
    pub fn start(output: &'a mut dyn Write) -> io::Result<Self> {
        let mut writer = Writer::new_with_indent(output, b' ', 1);
        writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        Ok(Self(writer))
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.get_mut().write_all(b"\n")
    }

    pub fn empty(&mut self, name: &str, attributes: Attributes) -> io::Result<()> {
        self.0.write_event(Event::Empty(tag(name, attributes)))
    }

    pub fn element(
        &mut self,
        name: &str,
        attributes: Attributes,
        content: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let tag = tag(name, attributes);
        self.0.write_event(Event::Start(tag.borrow()))?;
        content(self)?;
        self.0.write_event(Event::End(tag.to_end()))
    }

    /// Digits or base64, which need no escapes.
    pub fn data(&mut self, text: &str) -> io::Result<()> {
        self.0.write_event(Event::Text(BytesText::from_escaped(text)))
    }

    pub fn properties(&mut self, properties: &[(&str, Property)]) -> io::Result<()> {
        self.element("properties", &[], |xml| {
            properties.iter().try_for_each(|(name, property)| match property {
                Property::Text(text) => xml.empty("property", &[("name", name), ("value", text)]),
                Property::Flag(flag) => {
                    xml.empty("property", &[("name", name), ("type", &"bool"), ("value", flag)])
                }
                Property::Integer(number) => {
                    xml.empty("property", &[("name", name), ("type", &"int"), ("value", number)])
                }
            })
        })
    }
}

fn tag<'a>(name: &'a str, attributes: Attributes) -> BytesStart<'a> {
    // XML cannot hold most control characters, and readers turn the others into spaces.
    let is_unwritable = |letter: char| letter < ' ' || matches!(letter, '\u{fffe}' | '\u{ffff}');
    let mut tag = BytesStart::new(name);
    for &(key, value) in attributes {
        let mut text = value.to_string();
        if text.contains(is_unwritable) {
            text = text.replace(is_unwritable, " ");
        }
        tag.push_attribute((key, text.as_str()));
    }
    tag
}
