design: designs/reminders
stack: "Vite, React 18, Tailwind 3 with an extended theme, some inline styles"
written_from: picture
rulings:
- {node: "1:3479", ruling: "The phone's home indicator is not part of the page."}
fonts: {"HelveticaNeue": Inter}
