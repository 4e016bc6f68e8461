design: designs/course
stack: "Vite, Vue 3 single-file components, scoped Sass"
written_from: picture
rulings:
- {node: "1:1607", ruling: "The phone's home indicator is not part of the page."}
fonts: {"HelveticaNeue": Inter}
pictures:
  public/images/cover.png: [0, 0, 828, 578]
