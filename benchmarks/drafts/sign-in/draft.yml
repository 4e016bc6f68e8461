# The page asks for Helvetica Neue, then Helvetica. Linux draws the latter in Liberation Sans.
design: designs/sign-in
stack: "plain CSS, flex with shorthand and unitless line heights"
written_from: picture
rulings:
- {node: "1:3602", ruling: "The phone's home indicator is not part of the page."}
fonts: {HelveticaNeue: Liberation Sans}
