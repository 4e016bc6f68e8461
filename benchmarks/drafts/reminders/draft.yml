# The page asks for Helvetica Neue, then Helvetica. Linux draws the latter in Liberation Sans.
design: designs/reminders
stack: "plain CSS, native nesting"
written_from: layers
rulings:
- {node: "1:3479", ruling: "The phone's home indicator is not part of the page."}
fonts: {HelveticaNeue: Liberation Sans}
