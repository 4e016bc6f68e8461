# The page asks for Helvetica Neue, then Helvetica. Linux draws the latter in Liberation Sans.
design: designs/course
stack: "plain CSS, logical properties"
written_from: layers
rulings:
- {node: "1:1607", ruling: "The phone's home indicator is not part of the page."}
fonts: {HelveticaNeue: Liberation Sans}
pictures:
  images/sun.png: [0, 0, 828, 578]
